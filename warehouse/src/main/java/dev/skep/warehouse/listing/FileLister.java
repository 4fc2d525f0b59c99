package dev.skep.warehouse.listing;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.table.DataFile;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Lists data files as Hive does: into subdirectories, past hidden names, and with nothing
 * remembered.
 */
public final class FileLister implements AutoCloseable {
  private static final int THREADS = 16;

  /** Below this many local directories, handing work to other threads costs more than it saves. */
  private static final int LOCAL_SHARE = 256;

  private final FileSystems files;
  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lister-%d").build());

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
    boolean local = partitions.isEmpty() || Locations.isLocal(partitions.get(0).storage().path());
    List<List<Partition>> shares =
        Lists.partition(
            partitions, local ? LOCAL_SHARE : Math.max(1, partitions.size() / (4 * THREADS)));
    if (shares.size() <= 1) {
      return listInTurn(partitions, cancellation);
    }
    List<CompletableFuture<List<PartitionFiles>>> results =
        shares.stream()
            .map(
                share -> CompletableFuture.supplyAsync(() -> listInTurn(share, cancellation), pool))
            .toList();
    try {
      return results.stream().flatMap(result -> result.join().stream()).toList();
    } catch (CompletionException e) {
      results.forEach(result -> result.cancel(false));
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private List<PartitionFiles> listInTurn(List<Partition> partitions, Cancellation cancellation) {
    List<PartitionFiles> listed = new ArrayList<>(partitions.size());
    for (Partition partition : partitions) {
      cancellation.throwIfCancelled();
      listed.add(new PartitionFiles(partition, list(partition.storage().path())));
    }
    return listed;
  }

  private void collect(Path location, List<DataFile> found) throws IOException {
    for (FileStatus entry : files.entries(location)) {
      if (Locations.isHidden(entry.getPath().getName())) {
        continue;
      }
      if (entry.isDirectory()) {
        collect(entry.getPath(), found);
      } else {
        found.add(new DataFile(entry.getPath(), entry.getLen(), entry.getModificationTime()));
      }
    }
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
