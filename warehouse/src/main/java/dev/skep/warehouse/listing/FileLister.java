package dev.skep.warehouse.listing;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.catalog.WriteMode;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.table.DataFile;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Lists data files as Hive does: it descends into subdirectories and skips hidden names. It caches
 * nothing.
 */
public final class FileLister implements AutoCloseable {
  private static final int THREADS = 16;

  /** Below this many local directories, handing work to other threads costs more than it saves. */
  private static final int LOCAL_SHARE = 256;

  /** About what a file takes in a plan, with the several forms of its path. */
  private static final long FILE_BYTES = 700;

  private final FileSystems files;
  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          Threads.named("lister"));

  public FileLister(FileSystems files) {
    this.files = files;
    pool.allowCoreThreadTimeOut(true);
  }

  /** The files at or below a qualified path, ordered by name; none if it is missing. */
  public List<DataFile> list(Path location) {
    List<DataFile> found = new ArrayList<>();
    try {
      collect(location, found);
    } catch (IOException e) {
      throw SkepException.couldNot("list " + location, e);
    }
    found.sort(Comparator.comparing(DataFile::path));
    return found;
  }

  public List<PartitionFiles> list(List<Partition> partitions, Cancellation cancellation) {
    Optional<MemoryAccount> account = CurrentStatement.find().map(CurrentStatement::memory);
    boolean local = partitions.isEmpty() || Locations.isLocal(partitions.get(0).storage().path());
    List<List<Partition>> shares =
        Lists.partition(
            partitions, local ? LOCAL_SHARE : Math.max(1, partitions.size() / (4 * THREADS)));
    if (shares.size() <= 1) {
      return listInTurn(partitions, cancellation, account);
    }
    List<FutureTask<List<PartitionFiles>>> tasks =
        shares.stream()
            .map(share -> new FutureTask<>(() -> listInTurn(share, cancellation, account)))
            .toList();
    tasks.forEach(pool::execute);
    try {
      // This thread takes every share that the pool has not begun, so that it never waits behind
      // another statement's listing.
      tasks.forEach(FutureTask::run);
      return tasks.stream().flatMap(task -> Futures.getUnchecked(task).stream()).toList();
    } catch (UncheckedExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** A plan keeps its files, so they are charged until the statement ends. */
  private List<PartitionFiles> listInTurn(
      List<Partition> partitions, Cancellation cancellation, Optional<MemoryAccount> account) {
    Optional<Reservation> memory = account.map(own -> own.reserve("a list of files"));
    List<PartitionFiles> listed = new ArrayList<>(partitions.size());
    for (Partition partition : partitions) {
      cancellation.throwIfCancelled();
      List<DataFile> found = listMatching(partition.storage().path());
      memory.ifPresent(list -> list.grow(FILE_BYTES * found.size()));
      listed.add(new PartitionFiles(partition, found));
    }
    return listed;
  }

  /** The files of a table's or a partition's location, which may have wildcards. */
  private List<DataFile> listMatching(Path location) {
    List<DataFile> own = list(location);
    List<DataFile> others = matchedElsewhere(location, own);
    return others.isEmpty()
        ? own
        : Stream.concat(own.stream(), others.stream())
            .distinct()
            .sorted(Comparator.comparing(DataFile::path))
            .toList();
  }

  /**
   * If a directory with the literal name, such as {@code copy[1]}, holds files, the location is not
   * treated as a pattern.
   */
  private List<DataFile> matchedElsewhere(Path location, List<DataFile> own) {
    Optional<LocationPattern> pattern =
        LocationPattern.of(location).filter(found -> own.isEmpty() || found.matchesItself());
    if (pattern.isEmpty()) {
      return List.of();
    }
    try {
      return pattern.get().otherMatches(files).stream()
          .flatMap(match -> list(match).stream())
          .toList();
    } catch (IOException | IllegalArgumentException e) {
      // Hadoop's matcher fails on a name with a colon, which it takes for the end of a scheme.
      throw SkepException.couldNot("list " + location, e);
    }
  }

  /**
   * Refuses a write that the wildcards of a location would make wrong. A write touches only the
   * directory of that very name, so an overwrite would leave the rows of the other matches, and an
   * append to {@code logs_{jan,feb}} would turn the pattern into a name.
   */
  public void requireWritable(Path location, WriteMode mode) {
    boolean atRisk =
        LocationPattern.of(location)
            .filter(pattern -> mode == WriteMode.OVERWRITE || !pattern.matchesItself())
            .isPresent();
    List<DataFile> others = atRisk ? matchedElsewhere(location, list(location)) : List.of();
    if (!others.isEmpty()) {
      throw new SkepException(
          ErrorCode.EXECUTION,
          "Cannot write to %s, because its wildcards match other paths, such as %s; nothing was changed"
              .formatted(location, others.get(0).path()));
    }
  }

  private void collect(Path location, List<DataFile> found) throws IOException {
    CurrentStatement.checkpoint();
    for (FileStatus entry : files.entries(location)) {
      if (Locations.isHidden(entry.getPath().getName())) {
        continue;
      }
      if (entry.isDirectory()) {
        collect(entry.getPath(), found);
      } else {
        found.add(DataFile.of(entry));
      }
    }
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
