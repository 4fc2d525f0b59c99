package dev.skep.exec.spark.plan;

import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import java.io.Serializable;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The heap that the small sides of one run's map joins take in the driver. It travels to tasks with
 * the plan, but is of no use there.
 */
public final class BroadcastMemory implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient MemoryAccount account = CurrentStatement.account();
  private final transient Queue<Reservation> sides = new ConcurrentLinkedQueue<>();

  Reservation reserve() {
    Reservation side = account.reserve("a map join");
    sides.add(side);
    return side;
  }

  /** Call when the plans that were made so far have been run or given up. */
  public void release() {
    for (Reservation side = sides.poll(); side != null; side = sides.poll()) {
      side.close();
    }
  }
}
