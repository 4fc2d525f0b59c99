package dev.skep.exec.mr.job;

/** How far a job's two phases have come. */
public record JobProgress(Phase map, Phase reduce) {
  /** The task counts of one phase, and the share of its work that is done, from 0 to 1. */
  public record Phase(int total, int completed, int running, int failed, float done) {
    public static Phase waiting(int total) {
      return new Phase(total, 0, 0, 0, 0);
    }

    public Phase finished() {
      return new Phase(total, total, 0, failed, 1);
    }

    int percent() {
      return total == 0 ? 0 : (int) (100 * done);
    }
  }

  public JobProgress finished() {
    return new JobProgress(map.finished(), reduce.finished());
  }
}
