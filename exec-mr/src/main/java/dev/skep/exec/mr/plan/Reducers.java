package dev.skep.exec.mr.plan;

/** How many reducers a shuffle gets. */
public sealed interface Reducers {
  Reducers ONE = new Exactly(1);
  Reducers ESTIMATED = new Estimated();

  /** The plan depends on this number. */
  record Exactly(int count) implements Reducers {}

  /** As the session says, or by Hive's estimate from the job's input. */
  record Estimated() implements Reducers {}

  /** As many as give files of about this size. */
  record OnePer(long bytes) implements Reducers {}
}
