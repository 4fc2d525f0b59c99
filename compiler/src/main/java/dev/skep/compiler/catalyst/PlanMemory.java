package dev.skep.compiler.catalyst;

import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Charges a plan to its statement's account while it is built and rewritten, so that a plan that
 * keeps growing fails its own statement before it fills the heap. A small plan is never measured.
 */
public final class PlanMemory implements AutoCloseable {
  /** A node has several lazy fields, each with an object of its own. */
  private static final long BYTES_PER_NODE = 300;

  /** Many of the nodes that a rule makes are garbage before it ends. */
  private static final long BYTES_PER_NEW_NODE = 150;

  /** These keep the cost of measuring a small part of the cost of the rules. */
  private static final long STEPS_BEFORE_MEASURING = 100_000;

  private static final long STEPS_PER_MEASURED_NODE = 10;

  private final CatalystSteps steps = CatalystSteps.ofThread();
  private final MemoryAccount account = CurrentStatement.account();
  private final Reservation reservation = account.reserve("compiling the statement");
  private long nodes;
  private long measuredAt = steps.taken();
  private long madeBeforeRule = steps.nodesMade();

  PlanMemory() {}

  /** Does work that keeps the nodes that it makes. */
  public static <T> T building(Supplier<T> work) {
    try (PlanMemory memory = new PlanMemory()) {
      return memory.steps.checking(() -> memory.chargeNewNodes(BYTES_PER_NODE), work);
    }
  }

  /** Charges for the nodes that the running rule has made so far. */
  void duringRule() {
    chargeNewNodes(BYTES_PER_NEW_NODE);
  }

  private void chargeNewNodes(long bytesEach) {
    long bytes = (steps.nodesMade() - madeBeforeRule) * bytesEach;
    if (bytes > reservation.bytes()) {
      reservation.resize(bytes);
    }
  }

  void afterRule(LogicalPlan plan) {
    madeBeforeRule = steps.nodesMade();
    if (steps.taken() - measuredAt > STEPS_BEFORE_MEASURING + STEPS_PER_MEASURED_NODE * nodes) {
      nodes = TreeSize.upTo(plan, account.limit() / BYTES_PER_NODE + 1);
      measuredAt = steps.taken();
      reservation.resize(nodes * BYTES_PER_NODE);
    }
  }

  @Override
  public void close() {
    reservation.close();
  }
}
