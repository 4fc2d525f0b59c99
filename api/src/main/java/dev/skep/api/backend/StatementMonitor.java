package dev.skep.api.backend;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Receives a statement's log lines, progress and plan, and carries the request to cancel it. Any
 * thread may call it.
 */
public interface StatementMonitor {
  /**
   * Receives the statement's text as the redactor hooks left it, once, before it is compiled. No
   * other form of the text may be logged or shown.
   */
  default void compiling(String redactedText) {}

  /**
   * Says that compiling must wait for a worker. The client gets its handle now, so that it can
   * cancel.
   */
  default void delayed(SubmittedSql statement) {}

  /**
   * Offers the plan that is about to run. The graph is made only if it is asked for, on the thread
   * that asks.
   */
  default void planned(Supplier<PlanGraph> graph) {}

  /** Says how many partitions a scan of the plan read, once all pruning was done. */
  default void partitionsRead(long scan, long partitions) {}

  /** Says which JVM has been chosen for the statement. */
  default void placed(Placement placement) {}

  /** Says which engine runs the statement's query, and in which of its modes. */
  default void runsOn(String engine, String mode) {}

  /** Names tables or views that the statement reads or changes, as {@code database.table}. */
  default void usesTables(List<String> names) {}

  /**
   * Adds a part to the statement's usage. The supplier is asked on any thread, while the statement
   * runs and afterwards, so it must be quick and hold on to little.
   */
  default void measured(Supplier<Usage> part) {}

  /** Estimates how much of the statement's work is done, from 0 to 100. */
  default void advanced(int percent) {}

  /** Adds a line to the operation log. */
  void info(String line);

  void warn(String line);

  /** Replaces the progress that the client sees. */
  void progress(List<StageProgress> stages);

  Cancellation cancellation();

  /**
   * Cancels the server's other statements that have this query id or tag. The gateway does it,
   * because only it knows every statement. A monitor that no session owns knows of none.
   *
   * @return false if there are such statements, but the user may cancel none of them
   */
  default boolean cancelOthers(String idOrTag) {
    return true;
  }

  /**
   * The observer of the jobs' counters, if there is one. Counters are not sent between processes,
   * so only a monitor inside the backend has one.
   */
  default Optional<CounterObserver> counterObserver() {
    return Optional.empty();
  }

  /** Returns a monitor that discards everything, for work that no client follows. */
  static StatementMonitor silent(Cancellation cancellation) {
    return new StatementMonitor() {
      @Override
      public void info(String line) {}

      @Override
      public void warn(String line) {}

      @Override
      public void progress(List<StageProgress> stages) {}

      @Override
      public Cancellation cancellation() {
        return cancellation;
      }
    };
  }
}
