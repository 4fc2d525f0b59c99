package dev.skep.backend.result;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.Usage;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.runtime.FairQueue;
import dev.skep.api.runtime.Requester;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.engine.result.ResultOutput;
import dev.skep.compiler.engine.result.ResultReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A result that the client can start to fetch while a background thread is still producing it. The
 * thread writes parts, and each can be read as soon as it is complete. It never waits for the
 * reader.
 */
public final class StreamingResult implements AutoCloseable {
  private static final ThreadFactory THREADS = Threads.named("scan");
  private static final long LEAST_ROWS = 16_384;

  /**
   * Each new part is at most one eighth of the rows so far. That keeps the number of files small,
   * and the reader close behind the writer.
   */
  private static final int GROWTH = 8;

  /**
   * Limits how many scans go on after their statements have returned. Such a scan has given up its
   * place in the statement queue, so nothing else limits them.
   */
  private static final FairQueue<StreamingResult> BACKGROUND_SCANS =
      new FairQueue<>(4 * Runtime.getRuntime().availableProcessors());

  private final List<TaskResult> parts = new ArrayList<>();
  private final AtomicLong rowsMade = new AtomicLong();
  private final CompletableFuture<Void> outcome = new CompletableFuture<>();
  private final Requester requester = Requester.current();
  private final Thread producer;
  private boolean inBackground;
  private boolean ended;
  private @Nullable SkepException failure;
  private volatile boolean abandoned;

  /**
   * The thread has the caller's class loader.
   *
   * @param work runs a query of one task, in this JVM, into the output that it is given, and
   *     returns the task's result
   */
  public StreamingResult(ResultOutput target, Function<TaskOutput, TaskResult> work) {
    producer =
        THREADS.newThread(
            CurrentStatement.carriedInto(
                () ->
                    produce(
                        () ->
                            add(
                                work.apply(
                                    (task, taskCount, attempt, conf) ->
                                        new PartWriter(target, conf)))),
                this::throwIfAbandoned));
    producer.setContextClassLoader(Thread.currentThread().getContextClassLoader());
  }

  /**
   * Starts the scan, and returns when its first part can be read. If too many scans are already
   * running in the background, it waits for the whole result. A failure until then fails the
   * statement, and a later one fails the fetch.
   */
  public ResultReader start(Configuration conf) {
    inBackground = BACKGROUND_SCANS.tryTake(requester);
    producer.start();
    part(inBackground ? 0 : Integer.MAX_VALUE);
    return new ResultReader(this::part, conf);
  }

  /** Completes, or fails, when the scan ends. */
  public CompletableFuture<Void> outcome() {
    return outcome;
  }

  /** Counts the rows that can be read so far. */
  public Supplier<Usage> usage() {
    AtomicLong rows = rowsMade;
    return () -> Usage.returning(rows.get());
  }

  private void produce(Runnable work) {
    SkepException problem = null;
    try {
      work.run();
    } catch (Throwable e) {
      problem = TaskFailures.explain(e);
    }
    if (inBackground) {
      BACKGROUND_SCANS.giveBack(requester);
    }
    // This comes first, so that a client that has read the last row finds its statement finished.
    if (problem == null) {
      outcome.complete(null);
    } else {
      outcome.completeExceptionally(problem);
    }
    synchronized (this) {
      failure = problem;
      ended = true;
      notifyAll();
    }
  }

  private synchronized void add(TaskResult part) {
    parts.add(part);
    rowsMade.addAndGet(part.rows());
    notifyAll();
  }

  /**
   * Waits for the part at a position, and returns empty after the last one. The last part is not
   * added until the scan has succeeded.
   */
  private synchronized Optional<TaskResult> part(int position) {
    try {
      while (position >= parts.size() && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled", e);
    }
    if (failure != null) {
      throw failure;
    }
    return position < parts.size() ? Optional.of(parts.get(position)) : Optional.empty();
  }

  private void throwIfAbandoned() {
    if (abandoned) {
      throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled");
    }
  }

  /** Stops the work, and returns when it writes no more. */
  @Override
  public void close() {
    abandoned = true;
    Uninterruptibles.joinUninterruptibly(producer);
  }

  private final class PartWriter implements TaskOutput.Writer {
    private final ResultOutput target;
    private final Configuration conf;
    private TaskOutput.Writer current;
    private int number;
    private long rows;
    private long endOfPart = LEAST_ROWS;

    PartWriter(ResultOutput target, Configuration conf) {
      this.target = target;
      this.conf = conf;
      this.current = target.open(0, 1, 0, conf);
    }

    @Override
    public void write(InternalRow row) {
      writerFor(1).write(row);
    }

    @Override
    public void write(ColumnarBatch batch, int[] positions) {
      writerFor(positions.length).write(batch, positions);
    }

    private TaskOutput.Writer writerFor(int count) {
      throwIfAbandoned();
      if (rows >= endOfPart) {
        target.spooled(List.of(current.finish()), conf).forEach(StreamingResult.this::add);
        endOfPart = rows + Math.max(LEAST_ROWS, rows / GROWTH);
        // Passing MAX_VALUE as the task count makes the inline budget zero, so every later batch
        // goes to disk.
        current = target.open(++number, Integer.MAX_VALUE, 0, conf);
      }
      rows += count;
      return current;
    }

    @Override
    public TaskResult finish() {
      return current.finish();
    }

    @Override
    public void close() {
      current.close();
    }
  }
}
