package dev.skep.backend.query;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.settings.Settings;
import java.util.Optional;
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
