package dev.skep.api.runtime;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.Usage;
import dev.skep.api.backend.UsageMeter;
import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.MemoryLedger;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The statement that a thread works for. Code that is shared by all statements, or that a library
 * calls, finds its statement here.
 *
 * <p>It is bound on the statement's own thread, on the threads that it starts, and on its tasks in
 * this JVM. A task in another JVM is bound to a stand-in of its own.
 */
public final class CurrentStatement {
  private final Cancellation cancellation;
  private final Requester requester;
  private final Set<StatementThread> threads = new HashSet<>();
  private final MemoryAccount memory;
  private final UsageMeter meter = new UsageMeter();
  private long endedCpuNanos;
  private boolean ended;

  /** Makes a stand-in, for work whose statement is not known in this JVM. */
  public CurrentStatement(Cancellation cancellation) {
    this(cancellation, Requester.SERVER);
  }

  public CurrentStatement(Cancellation cancellation, Requester requester) {
    this.requester = requester;
    this.cancellation = cancellation;
    this.memory = MemoryLedger.ofJvm().open(cancellation::fail);
  }

  /** Returns the calling thread's statement, if it has one. */
  public static Optional<CurrentStatement> find() {
    return Optional.ofNullable(StatementThread.current()).map(StatementThread::statement);
  }

  /**
   * Throws if the calling thread's work is to stop, and does nothing on a thread with no statement.
   * It costs a few nanoseconds, so only the very tightest loops need to call it less than once in
   * each round.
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
    return find().<Runnable>map(statement -> () -> statement.run(work)).orElse(work);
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

  private void run(Runnable work) {
    try (StatementThread bound = bind(() -> {})) {
      work.run();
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

  synchronized void joined(StatementThread thread) {
    threads.add(thread);
  }

  synchronized void left(StatementThread thread) {
    if (threads.remove(thread)) {
      endedCpuNanos += thread.cpuNanos();
      releaseIfIdle();
    }
  }
}
