package dev.skep.warehouse.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Implements with the JDK's file API the operations for which Hadoop, without its native library,
 * runs chmod and ls.
 */
final class NioFileSystem extends RawLocalFileSystem {
  private static final long BLOCK_SIZE = 32 << 20;

  /** From the highest permission bit to the lowest. */
  private static final List<PosixFilePermission> BITS = List.of(PosixFilePermission.values());

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return new CountedStream(super.open(path, bufferSize), statistics);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    try {
      return new Status(makeQualified(path), attributes(local(path)));
    } catch (AccessDeniedException e) {
      throw denied(path, e);
    } catch (FileSystemException e) {
      // Also "not a directory", for a path that runs through a file.
      if (e instanceof NoSuchFileException || !pathToFile(path).getParentFile().isDirectory()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      throw e;
    }
  }

  @Override
  public FileStatus[] listStatus(Path directory) throws IOException {
    Path qualified = makeQualified(directory);
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> children =
        Files.newDirectoryStream(local(directory))) {
      for (java.nio.file.Path child : children) {
        try {
          entries.add(
              new Status(
                  Locations.child(qualified, child.getFileName().toString()), attributes(child)));
        } catch (NoSuchFileException e) {
          LOG.debug("{} went away during the listing", child);
        }
      }
    } catch (NotDirectoryException | NoSuchFileException e) {
      return new FileStatus[] {getFileStatus(directory)};
    } catch (AccessDeniedException e) {
      throw denied(directory, e);
    }
    return entries.toArray(FileStatus[]::new);
  }

  /**
   * Hadoop's own version falls back to copying after any failure, which can leave the file in both
   * places.
   */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (!Files.isDirectory(local(to))) {
      try {
        Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
        return true;
      } catch (AtomicMoveNotSupportedException e) {
        LOG.debug("Copying {} to another volume", from);
      } catch (AccessDeniedException e) {
        throw denied(from, e);
      } catch (NoSuchFileException e) {
        return false;
      }
    }
    return super.rename(from, to);
  }

  /** Hadoop's own version would delete whatever arrives between its check and its delete. */
  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return recursive ? super.delete(path, true) : Files.deleteIfExists(local(path));
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Set<PosixFilePermission> granted = EnumSet.noneOf(PosixFilePermission.class);
    for (PosixFilePermission bit : BITS) {
      if ((permission.toShort() & mask(bit)) != 0) {
        granted.add(bit);
      }
    }
    Files.setPosixFilePermissions(local(path), granted);
  }

  private java.nio.file.Path local(Path path) {
    return pathToFile(path).toPath();
  }

  private static PosixFileAttributes attributes(java.nio.file.Path path) throws IOException {
    return Files.readAttributes(path, PosixFileAttributes.class);
  }

  private static IOException denied(Path path, AccessDeniedException cause) {
    return new IOException("Permission denied: " + path, cause);
  }

  private static int mask(PosixFilePermission bit) {
    return 0x100 >> BITS.indexOf(bit);
  }

  /**
   * Looks up the names of the owner and group only when asked, as that costs more than the rest.
   */
  private static final class Status extends FileStatus {
    private static final long serialVersionUID = 1;

    private final transient PosixFileAttributes attributes;

    Status(Path path, PosixFileAttributes attributes) {
      super(
          attributes.size(),
          attributes.isDirectory(),
          1,
          BLOCK_SIZE,
          attributes.lastModifiedTime().toMillis(),
          attributes.lastAccessTime().toMillis(),
          null,
          null,
          null,
          path);
      this.attributes = attributes;
    }

    @Override
    public FsPermission getPermission() {
      return new FsPermission(
          (short) attributes.permissions().stream().mapToInt(NioFileSystem::mask).sum());
    }

    @Override
    public String getOwner() {
      return attributes.owner().getName();
    }

    @Override
    public String getGroup() {
      return attributes.group().getName();
    }

    private Object writeReplace() throws IOException {
      return new FileStatus(this);
    }
  }
}
