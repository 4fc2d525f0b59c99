package dev.skep.benchmarks.process;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Finds the most memory that another JVM needs for some work. */
final class MemoryGauge {
  private static final Pattern AFTER_COLLECTION = Pattern.compile("->(\\d+)M\\(");
  private static final long SAMPLE_MILLISECONDS = 20;

  /**
   * The most memory that some work needed, in megabytes.
   *
   * @param heap after a collection; that of a young one includes old garbage
   */
  record Peaks<T>(T result, long heap, long resident) {}

  private final JvmProbe jvm;
  private final Path collectionLog;

  MemoryGauge(JvmProbe jvm, Path collectionLog) {
    this.jvm = jvm;
    this.collectionLog = collectionLog;
  }

  /** The option with which the watched JVM must start. */
  static String javaOption(Path collectionLog) {
    return "-Xlog:gc:file=" + collectionLog + "::filecount=0";
  }

  /** The bytes that a full collection leaves. */
  long liveHeap() throws IOException {
    return jvm.liveHeap();
  }

  /**
   * Measures the work. It forces a collection first, so that earlier garbage does not count and the
   * log has at least one figure.
   */
  <T> Peaks<T> during(Supplier<T> work) throws IOException {
    liveHeap();
    long earlier = heapsAfterCollections().count() - 1;
    CompletableFuture<T> running = CompletableFuture.supplyAsync(work);
    long resident = 0;
    do {
      resident = Math.max(resident, jvm.resident());
      Uninterruptibles.sleepUninterruptibly(SAMPLE_MILLISECONDS, TimeUnit.MILLISECONDS);
    } while (!running.isDone());
    return new Peaks<>(
        running.join(), heapsAfterCollections().skip(earlier).max().orElseThrow(), resident >> 20);
  }

  private LongStream heapsAfterCollections() throws IOException {
    return AFTER_COLLECTION
        .matcher(Files.readString(collectionLog))
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)));
  }
}
