package dev.skep.warehouse.format;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Interner;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.orc.OrcShape;
import dev.skep.warehouse.format.parquet.ParquetShape;
import dev.skep.warehouse.format.record.Footer;
import dev.skep.warehouse.table.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The footers of ORC and Parquet files, each read once. */
public final class Footers {
  private static final Logger LOG = LoggerFactory.getLogger(Footers.class);
  private static final long CACHED_BYTES =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);
  private static final int BYTES_PER_FILE = 600;
  private static final int BYTES_PER_COLUMN = 24;
  private static final int THREADS = 8;
  private static final Interner<Footer.Shape> SHAPES = Interner.newWeakInterner();

  /** One for the JVM, since tasks read footers too. */
  private static final Cache<Key, Footer> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_BYTES)
          .weigher(
              (Key key, Footer footer) ->
                  BYTES_PER_FILE + BYTES_PER_COLUMN * footer.columnBytes().size())
          .build();

  private final Configuration conf;

  private final ThreadPoolExecutor readers;

  private record Key(FileFormatKind formatKind, DataFile file) {}

  public Footers(Configuration conf) {
    this.conf = conf;
    readers =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(null, task, "skep-footers", 0, false);
              thread.setDaemon(true);
              thread.setContextClassLoader(Footers.class.getClassLoader());
              return thread;
            });
    readers.allowCoreThreadTimeOut(true);
  }

  /**
   * The footers that can be read. Files of equal shape share one instance of it.
   *
   * <p>A file that cannot be read is left out rather than reported, since pruning may yet spare the
   * query from reading it.
   */
  public Map<DataFile, Footer> of(FileFormatKind formatKind, List<DataFile> files) {
    Map<DataFile, Footer> footers = new ConcurrentHashMap<>(files.size());
    List<DataFile> missing = new ArrayList<>();
    for (DataFile file : files) {
      Footer known = CACHE.getIfPresent(new Key(formatKind, file));
      if (known == null) {
        missing.add(file);
      } else {
        footers.put(file, known);
      }
    }
    // This thread reads too, so that a small table never waits behind another statement's large
    // one.
    Queue<DataFile> queue = new ConcurrentLinkedQueue<>(missing);
    CountDownLatch unread = new CountDownLatch(missing.size());
    BooleanSupplier isCancelled =
        CurrentStatement.find().map(CurrentStatement::cancellation).orElseGet(Cancellation::new)
            ::isCancelled;
    Runnable drain =
        () -> {
          DataFile file;
          while (!Thread.currentThread().isInterrupted() && (file = queue.poll()) != null) {
            try {
              if (isCancelled.getAsBoolean()) {
                continue;
              }
              DataFile next = file;
              of(formatKind, next, conf).ifPresent(footer -> footers.put(next, footer));
            } finally {
              unread.countDown();
            }
          }
        };
    for (int helper = 0; helper < Math.min(THREADS, missing.size() - 1); helper++) {
      readers.execute(drain);
    }
    drain.run();
    try {
      unread.await();
    } catch (InterruptedException e) {
      queue.clear();
      Thread.currentThread().interrupt();
      throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled", e);
    }
    CurrentStatement.checkpoint();
    return footers;
  }

  /** One footer, if it can be read. */
  public static Optional<Footer> of(FileFormatKind formatKind, DataFile file, Configuration conf) {
    try {
      Footer known = CACHE.getIfPresent(new Key(formatKind, file));
      return Optional.of(known == null ? read(formatKind, file, conf) : known);
    } catch (IOException | RuntimeException e) {
      LOG.debug("Could not read the footer of {}", file.path(), e);
      return Optional.empty();
    }
  }

  /** Whether asking for these footers would open no file. */
  public static boolean areCached(FileFormatKind formatKind, List<DataFile> files) {
    return files.stream().allMatch(file -> CACHE.getIfPresent(new Key(formatKind, file)) != null);
  }

  public Footer read(FileFormatKind formatKind, DataFile file) throws IOException {
    return read(formatKind, file, conf);
  }

  private static Footer read(FileFormatKind formatKind, DataFile file, Configuration conf)
      throws IOException {
    Footer read =
        formatKind == FileFormatKind.ORC
            ? OrcShape.readFooter(file, conf)
            : ParquetShape.readFooter(file, conf);
    Footer footer = new Footer(SHAPES.intern(read.shape()), read.rows(), read.columnBytes());
    CACHE.put(new Key(formatKind, file), footer);
    return footer;
  }
}
