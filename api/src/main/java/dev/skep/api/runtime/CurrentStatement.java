package dev.skep.api.runtime;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.Usage;
import dev.skep.api.backend.UsageMeter;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.MemoryLedger;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The statement that a thread works for. Code that is shared by all statements, or that a library
 * calls, finds its statement here.
 *
 * <p>It is bound on the statement's own thread, on the threads that it starts, and on its tasks in
 * this JVM. A task in another JVM is bound to a stand-in of its own.
 */
public final class CurrentStatement {
  /** A thread that has not stopped this long after a cancel is taken to be unable to. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

  private static final Executor AFTER_TIME_TO_STOP =
      CompletableFuture.delayedExecutor(
          TIME_TO_STOP.toMillis(),
          TimeUnit.MILLISECONDS,
          Executors.newCachedThreadPool(Threads.named("stopping")));

  private final Cancellation cancellation;
  private final Requester requester;
  private final AtomicLong served = new AtomicLong();
  private final Set<StatementThread> threads = new HashSet<>();
  private final MemoryAccount memory;
  private final UsageMeter meter = new UsageMeter();
  private long endedCpuNanos;
  private long endedAllocatedBytes;
  private boolean ended;

  /** Makes a stand-in, for work whose statement is not known in this JVM. */
  public CurrentStatement(Cancellation cancellation) {
    this(cancellation, Requester.SERVER);
  }

  public CurrentStatement(Cancellation cancellation, Requester requester) {
    this.requester = requester;
    this.cancellation = cancellation;
    this.memory = MemoryLedger.ofJvm().open(cancellation::fail);
    cancellation.onCancel(this::hurryThreads);
  }

  /** Returns the calling thread's statement, if it has one. */
  public static Optional<CurrentStatement> find() {
    return Optional.ofNullable(StatementThread.current()).map(StatementThread::statement);
  }

  /**
   * Throws if the calling thread's work is to stop, and waits if the thread shares the cores and it
   * is another statement's turn. It does nothing on a thread with no statement. It costs a few
   * nanoseconds, so only the very tightest loops need to call it less than once in each round.
   */
  public static void checkpoint() {
    StatementThread thread = StatementThread.current();
    if (thread != null) {
      thread.checkpoint();
    }
  }

  /**
   * Returns the account of the calling thread's statement. A thread with no statement gets a new
   * account, which has the same limits.
   */
  public static MemoryAccount account() {
    return find().orElseGet(() -> new CurrentStatement(new Cancellation())).memory();
  }

  /** Wraps work for another thread, which then works for the calling thread's statement. */
  public static Runnable carriedInto(Runnable work) {
    return carriedInto(work, () -> {});
  }

  /** The same, for work that can also be stopped by itself, as in {@link #bind}. */
  public static Runnable carriedInto(Runnable work, Runnable throwIfKilled) {
    CurrentStatement statement = find().orElseGet(() -> new CurrentStatement(new Cancellation()));
    return () -> {
      try (StatementThread bound = statement.bind(throwIfKilled)) {
        work.run();
      }
    };
  }

  Requester requester() {
    return requester;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Where the statement's tasks in this JVM count what they read. */
  public UsageMeter meter() {
    return meter;
  }

  /** All that the statement has used in this JVM so far. */
  public Usage usage() {
    return meter.read().plus(new Usage(0, 0, 0, cpuTime().toNanos(), memory.peak()));
  }

  public MemoryAccount memory() {
    return memory;
  }

  /** Gives back the statement's memory, as soon as none of its threads can still be using it. */
  public synchronized void end() {
    ended = true;
    // A task that ignores its kill can outlive a statement that did not need its rows.
    if (!threads.isEmpty() && !cancellation.isCancelled()) {
      AFTER_TIME_TO_STOP.execute(this::confineThreads);
    }
    releaseIfIdle();
  }

  private void releaseIfIdle() {
    if (ended && threads.isEmpty()) {
      memory.close();
    }
  }

  /** Does the work on the calling thread, for this statement. */
  public <T> T call(Supplier<T> work) {
    try (StatementThread bound = bind(() -> {})) {
      return work.get();
    }
  }

  /**
   * Binds the calling thread until the result is closed.
   *
   * @param throwIfKilled called at each checkpoint, for work that can be stopped while its
   *     statement goes on, such as one task
   */
  public StatementThread bind(Runnable throwIfKilled) {
    return new StatementThread(this, throwIfKilled);
  }

  /** The CPU time that this JVM's threads have spent on the statement so far. */
  public synchronized Duration cpuTime() {
    return Duration.ofNanos(
        endedCpuNanos + threads.stream().mapToLong(StatementThread::cpuNanos).sum());
  }

  /** The time on the clock for which its threads have had a core, summed over the threads. */
  public Duration timeAtCores() {
    return Duration.ofNanos(served.get());
  }

  AtomicLong served() {
    return served;
  }

  /** Returns once no thread works for the statement, which may be never. */
  public synchronized void awaitThreads() {
    try {
      while (!threads.isEmpty()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Call with an error that is sure to end the statement, before waiting for its other threads. If
   * they do not stop in time, the client is given the error without them.
   *
   * @param areStopping whether the wait is still going on
   */
  public void failIfSlowToStop(SkepException error, BooleanSupplier areStopping) {
    AFTER_TIME_TO_STOP.execute(
        () -> {
          if (areStopping.getAsBoolean()) {
            cancellation.fail(error);
          }
        });
  }

  private void hurryThreads() {
    boundThreads().forEach(StatementThread::interruptIfAllowed);
    AFTER_TIME_TO_STOP.execute(this::confineThreads);
  }

  private void confineThreads() {
    List<StatementThread> remaining = boundThreads();
    remaining.forEach(StatementThread::confineIfBusy);
    if (!remaining.isEmpty()) {
      AFTER_TIME_TO_STOP.execute(this::confineThreads);
    }
  }

  private synchronized List<StatementThread> boundThreads() {
    return List.copyOf(threads);
  }

  /** The threads that work for the statement at this moment. */
  public synchronized List<Thread> workingThreads() {
    return threads.stream().map(StatementThread::thread).toList();
  }

  /** All that the statement's threads have allocated, which is nothing if none is at work. */
  public synchronized long allocatedBytesIfWorking() {
    return threads.isEmpty()
        ? 0
        : endedAllocatedBytes + threads.stream().mapToLong(StatementThread::allocatedBytes).sum();
  }

  synchronized void joined(StatementThread thread) {
    threads.add(thread);
  }

  synchronized void left(StatementThread thread) {
    if (threads.remove(thread)) {
      endedCpuNanos += thread.cpuNanos();
      endedAllocatedBytes += thread.allocatedBytes();
      releaseIfIdle();
      notifyAll();
    }
  }
}
