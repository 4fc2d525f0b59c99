package dev.skep.api.backend;

/** The task counts of one stage of a running statement. */
public record StageProgress(String name, int total, int completed, int running, int failed) {
  /** The stage once its statement has ended, when none of its tasks counts as running. */
  public StageProgress stopped() {
    return new StageProgress(name, total, completed, 0, failed);
  }
}
