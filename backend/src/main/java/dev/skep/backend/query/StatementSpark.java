package dev.skep.backend.query;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.settings.Settings;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The Spark context that one statement's plans belong to. It is chosen when the statement first
 * needs one, so a statement that needs none never waits for a restart.
 */
public final class StatementSpark {
  private final SparkSupervisor supervisor;
  private final Cancellation cancellation;
  private volatile @Nullable SparkSessions chosen;
  private volatile @Nullable Thread runner;

  public StatementSpark(SparkSupervisor supervisor, Cancellation cancellation) {
    this.supervisor = supervisor;
    this.cancellation = cancellation;
  }

  SparkSession session(Settings settings) {
    SparkSessions sessions = chosen;
    if (sessions == null) {
      sessions = supervisor.await(cancellation);
      chosen = sessions;
    }
    return sessions.session(settings);
  }

  /** Runs the statement on the calling thread, which a dead context cannot keep waiting. */
  public <T> T run(Supplier<T> work) {
    runner = Thread.currentThread();
    return supervisor.watching(this, work);
  }

  /**
   * A dead context never ends a wait for one of its locks or answers, and the clean-up after one
   * interrupt may begin another wait. Only Spark's own waits are ended, since an interrupt would
   * close the files of other libraries.
   */
  void interruptIfStranded() {
    Thread thread = runner;
    if (thread != null && isKnownDead() && waitsInSpark(thread)) {
      thread.interrupt();
    }
  }

  private static boolean waitsInSpark(Thread thread) {
    return thread.getState() != Thread.State.RUNNABLE
        && Stream.of(thread.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(name -> !name.matches("(java|jdk|scala)\\..*"))
            .findFirst()
            .filter(name -> name.startsWith("org.apache.spark."))
            .isPresent();
  }

  /** Whether the context is already known to be dead. It is cheap enough for every statement. */
  public boolean isKnownDead() {
    return Optional.ofNullable(chosen).flatMap(used -> used.vitals().quickCheck()).isPresent();
  }

  /** Examines the context after a failure, and returns why it is dead if it is. */
  public Optional<String> causeOfDeath() {
    return Optional.ofNullable(chosen).flatMap(used -> used.vitals().check());
  }

  /** Lets go of a dead context, before the statement is compiled again. */
  public void release() {
    chosen = null;
  }
}
