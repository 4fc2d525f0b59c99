package dev.skep.exec.spark.plan;

import dev.skep.api.memory.Reservation;
import dev.skep.api.memory.SpillRequired;
import dev.skep.api.runtime.CurrentStatement;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The most heap that one of Spark's operators has held in the calling thread's task. It is charged
 * until the task ends. Generated code uses this class too.
 */
public final class TaskMemory {
  private final String operator;
  private final Reservation reservation;

  public TaskMemory(String operator) {
    this.operator = operator;
    this.reservation = CurrentStatement.account().reserve(operator);
    TaskContext.get()
        .addTaskCompletionListener((TaskCompletionListener) ended -> reservation.close());
  }

  /** For an operator that nothing can replace. The statement fails if there is no room. */
  void hold(long bytes) {
    reservation.resize(Math.max(bytes, reservation.bytes()));
  }

  /** Gives up the plan for one that spills, if the bytes are over the ceiling or have no room. */
  public void holdOrSpill(long bytes, long ceiling) {
    long more = bytes - reservation.bytes();
    if (more > 0 && (bytes > ceiling || !reservation.tryGrowPastMinimum(more))) {
      throw new SpillRequired(operator);
    }
  }
}
