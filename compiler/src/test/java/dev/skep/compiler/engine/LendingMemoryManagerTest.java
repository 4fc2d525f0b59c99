package dev.skep.compiler.engine;

import static org.apache.spark.memory.MemoryMode.ON_HEAP;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.apache.spark.memory.UnifiedMemoryManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Spark's own manager would make each of the later tasks wait for the first. */
@Timeout(60)
class LendingMemoryManagerTest {
  private static final long POOL = 1600;
  private static final long LOAN = 100;

  private final SparkConf conf = new SparkConf(false);
  private final LendingMemoryManager pool =
      new LendingMemoryManager(conf, new UnifiedMemoryManager(conf, POOL, 0, 2), 2, 8);

  @Test
  void aSmallTaskGoesOnWhileAnotherHoldsThePool() {
    assertThat(pool.acquireExecutionMemory(POOL, 1, ON_HEAP)).isEqualTo(POOL);
    assertThat(pool.acquireExecutionMemory(1, 1, ON_HEAP)).isZero();

    assertThat(pool.acquireExecutionMemory(LOAN, 2, ON_HEAP)).isEqualTo(LOAN);
    pool.releaseExecutionMemory(30, 2, ON_HEAP);
    assertThat(pool.releaseAllExecutionMemoryForTask(2)).isEqualTo(LOAN - 30);
    assertThat(pool.getExecutionMemoryUsageForTask(2)).isZero();
    assertThat(pool.executionMemoryUsed()).isEqualTo(POOL);
  }

  @Test
  void aLoanIsRepaidBeforeThePoolIs() {
    pool.acquireExecutionMemory(POOL, 1, ON_HEAP);
    pool.acquireExecutionMemory(LOAN, 2, ON_HEAP);
    pool.releaseAllExecutionMemoryForTask(1);
    pool.acquireExecutionMemory(500, 2, ON_HEAP);

    pool.releaseExecutionMemory(LOAN + 200, 2, ON_HEAP);

    assertThat(pool.executionMemoryUsed()).isEqualTo(300);
    assertThat(pool.getExecutionMemoryUsageForTask(2)).isEqualTo(300);
  }
}
