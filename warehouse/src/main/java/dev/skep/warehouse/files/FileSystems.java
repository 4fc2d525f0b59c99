package dev.skep.warehouse.files;

import com.google.common.io.ByteStreams;
import dev.skep.api.error.SkepException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * File operations on any of Hadoop's file systems, which fail by exception rather than by returning
 * false.
 */
public final class FileSystems {
  private static final Logger LOG = LoggerFactory.getLogger(FileSystems.class);

  private final Configuration configuration;
  private final LocalFileSystem local;

  public FileSystems(Configuration configuration) {
    this.configuration = configuration;
    try {
      this.local = FileSystem.getLocal(configuration);
    } catch (IOException e) {
      throw SkepException.couldNot("open the local file system", e);
    }
  }

  public FileSystem of(Path path) throws IOException {
    return Locations.isLocal(path) ? local : path.getFileSystem(configuration);
  }

  /** Adds the default file system and the working directory where they are missing. */
  public Path qualified(Path path) {
    try {
      return of(path).makeQualified(path);
    } catch (IOException | IllegalArgumentException e) {
      throw SkepException.couldNot("reach " + path, e);
    }
  }

  /** Qualifies a path and, on the local file system, follows its symbolic links. */
  public Path resolved(Path path) throws IOException {
    Path qualified = qualified(path);
    return Locations.isLocal(qualified)
        ? Locations.of(local.pathToFile(qualified).getCanonicalFile().toPath())
        : qualified;
  }

  public boolean isFile(Path path) throws IOException {
    return status(path).filter(FileStatus::isFile).isPresent();
  }

  public boolean exists(Path path) throws IOException {
    return of(path).exists(path);
  }

  /** The path if it exists, and otherwise its closest ancestor that does. */
  public Path nearestExisting(Path path) throws IOException {
    Path nearest = path;
    while (!nearest.isRoot() && !exists(nearest)) {
      nearest = nearest.getParent();
    }
    return nearest;
  }

  public Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(of(path).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /**
   * The entries of a directory, hidden ones included; none if it is missing, and a file is its own
   * entry.
   */
  public List<FileStatus> entries(Path directory) throws IOException {
    try {
      return Arrays.asList(of(directory).listStatus(directory));
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  public void makeDirectory(Path directory) throws IOException {
    if (!of(directory).mkdirs(directory)) {
      throw new IOException("cannot create the directory " + directory);
    }
  }

  /**
   * Makes a directory that is writable by everyone who may write to its parent, which the umask
   * would prevent. Missing parents get the usual permissions. If HDFS created them implicitly for a
   * new file, they would inherit their parent's mode without its sticky bit, and so be open to
   * everyone under {@code /tmp}.
   */
  public void makeSharedDirectory(Path directory) throws IOException {
    if (Locations.isLocal(directory) || exists(directory)) {
      return;
    }
    Optional<FsPermission> shared =
        status(directory.getParent())
            .map(FileStatus::getPermission)
            .filter(
                permission ->
                    permission
                        .getGroupAction()
                        .or(permission.getOtherAction())
                        .implies(FsAction.WRITE));
    makeDirectory(directory);
    if (shared.isPresent()) {
      of(directory).setPermission(directory, shared.get());
    }
  }

  /**
   * Sets the sticky bit on a world-writable directory, so that users cannot remove or replace each
   * other's entries. Only the owner may set it, so a refusal is ignored.
   */
  public void makeSticky(Path directory) throws IOException {
    FsPermission mode = of(directory).getFileStatus(directory).getPermission();
    // NioFileSystem can neither read nor set the bit.
    if (Locations.isLocal(directory)
        || mode.getStickyBit()
        || !mode.getOtherAction().implies(FsAction.WRITE)) {
      return;
    }
    try {
      of(directory)
          .setPermission(
              directory,
              new FsPermission(
                  mode.getUserAction(), mode.getGroupAction(), mode.getOtherAction(), true));
    } catch (IOException e) {
      LOG.debug("{} stays as its owner made it", directory, e);
    }
  }

  public void createEmpty(Path file) throws IOException {
    of(file).create(file, true).close();
  }

  /** Writes a small file through to the disk. */
  public void write(Path file, byte[] content) throws IOException {
    // After a failure, HDFS's close throws the very same exception, which try-with-resources
    // would replace with a complaint about self-suppression.
    FSDataOutputStream out = of(file).create(file, true);
    try {
      out.write(content);
      if (out.hasCapability(StreamCapabilities.HSYNC)) {
        out.hsync();
      }
    } finally {
      out.close();
    }
  }

  public Optional<byte[]> read(Path file) throws IOException {
    try (InputStream in = of(file).open(file)) {
      return Optional.of(WholeFiles.read(in, file));
    } catch (FileNotFoundException e) {
      // The local file system reports an unreadable file in the same way.
      if (exists(file)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Renames within one volume. */
  public void move(Path from, Path to) throws IOException {
    if (!of(from).rename(from, to)) {
      throw new IOException("cannot move " + from + " to " + to);
    }
  }

  public void copy(Path from, Path to) throws IOException {
    makeDirectory(to.getParent());
    try (InputStream in = of(from).open(from)) {
      OutputStream out = of(to).create(to, true);
      try {
        in.transferTo(out);
      } finally {
        out.close();
      }
    }
  }

  /** Whether the first file's bytes are the same as, or the beginning of, the second's. */
  public boolean isPrefix(FileStatus part, FileStatus whole) throws IOException {
    if (!part.isFile() || !whole.isFile() || part.getLen() > whole.getLen()) {
      return false;
    }
    try (InputStream one = of(part.getPath()).open(part.getPath());
        InputStream other = of(whole.getPath()).open(whole.getPath())) {
      return IOUtils.contentEquals(one, ByteStreams.limit(other, part.getLen()));
    }
  }

  /**
   * Makes the contents of local files, and the entries of local directories, survive a power cut.
   * Other file systems see to that themselves.
   */
  public void flush(Collection<Path> paths) throws IOException {
    for (Path path : paths) {
      if (Locations.isLocal(path)) {
        try (FileChannel channel = FileChannel.open(local.pathToFile(path).toPath())) {
          channel.force(true);
        } catch (IOException e) {
          // Some mounts, such as those of network shares, cannot flush a directory.
          if (!local.pathToFile(path).isDirectory()) {
            throw e;
          }
          LOG.debug("Could not flush {}", path, e);
        }
      }
    }
  }

  /** Deletes a file or a tree, if it exists. */
  public void delete(Path path) throws IOException {
    if (!of(path).delete(path, true) && exists(path)) {
      throw new IOException("cannot delete " + path);
    }
  }

  /**
   * Moves a file or a tree to Hadoop's trash. Like Hive, deletes it if the trash is off or cannot
   * take it, as in an encryption zone that has no trash of its own.
   */
  public void trash(Path path) throws IOException {
    try {
      if (!exists(path) || Trash.moveToAppropriateTrash(of(path), path, configuration)) {
        return;
      }
    } catch (IOException e) {
      LOG.warn("Deleting {}, since the trash cannot take it: {}", path, e.toString());
    }
    delete(path);
  }

  /** Returns whether the directory was there and empty. */
  public boolean deleteIfEmpty(Path directory) {
    try {
      return of(directory).delete(directory, false);
    } catch (IOException e) {
      LOG.trace("Keeping {}", directory, e);
      return false;
    }
  }

  /** Deletes a directory and its ancestors below {@code top}, as far as they are empty. */
  public void prune(Path directory, Path top) {
    Path current = directory;
    while (!current.equals(top) && Locations.contains(top, current) && deleteIfEmpty(current)) {
      current = current.getParent();
    }
  }
}
