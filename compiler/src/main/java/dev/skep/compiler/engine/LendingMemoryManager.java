package dev.skep.compiler.engine;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.UnifiedMemoryManager;

/**
 * Spark's pool of memory, with small loans on top of it. When the pool is full, Spark makes a new
 * task wait until another gives memory back, and one that is paused, stuck or merely long may not
 * do so for hours. Here a task that needs little borrows it and goes on. One that needs more spills
 * or waits, as it does in Spark.
 */
final class LendingMemoryManager extends UnifiedMemoryManager {
  /** Once half as much as the pool has been lent, loans are this many times smaller. */
  private static final int RATIONING = 4;

  private final int tasks;
  private final Map<Borrower, Long> loans = new HashMap<>();

  private record Borrower(long task, MemoryMode mode) {}

  /**
   * @param tasks how many tasks can each have a full loan
   */
  LendingMemoryManager(SparkConf conf, UnifiedMemoryManager original, int cores, int tasks) {
    super(conf, original.maxHeapMemory(), original.onHeapStorageMemoryPool().poolSize(), cores);
    this.tasks = tasks;
  }

  /** Replaces the memory manager of a context that is starting, and has not used it yet. */
  static void install(SparkEnv environment, int cores, int tasks) {
    UnifiedMemoryManager original = (UnifiedMemoryManager) environment.memoryManager();
    try {
      FieldUtils.writeField(
          environment,
          "_memoryManager",
          new LendingMemoryManager(environment.conf(), original, cores, tasks),
          true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public synchronized long acquireExecutionMemory(long bytes, long task, MemoryMode mode) {
    if (bytes > free(mode) && getExecutionMemoryUsageForTask(task) + bytes <= largestLoan(mode)) {
      loans.merge(new Borrower(task, mode), bytes, Long::sum);
      return bytes;
    }
    return super.acquireExecutionMemory(bytes, task, mode);
  }

  private long free(MemoryMode mode) {
    return mode == MemoryMode.ON_HEAP
        ? maxOnHeapStorageMemory() - onHeapStorageMemoryUsed()
        : maxOffHeapStorageMemory() - offHeapStorageMemoryUsed();
  }

  private long largestLoan(MemoryMode mode) {
    long budget = (mode == MemoryMode.ON_HEAP ? maxHeapMemory() : maxOffHeapMemory()) / 2;
    long lent = loans.values().stream().mapToLong(Long::longValue).sum();
    return budget / tasks / (lent < budget ? 1 : RATIONING);
  }

  @Override
  public synchronized void releaseExecutionMemory(long bytes, long task, MemoryMode mode) {
    Borrower borrower = new Borrower(task, mode);
    long repaid = Math.min(bytes, loans.getOrDefault(borrower, 0L));
    loans.computeIfPresent(borrower, (same, owed) -> owed == repaid ? null : owed - repaid);
    super.releaseExecutionMemory(bytes - repaid, task, mode);
  }

  @Override
  public synchronized long releaseAllExecutionMemoryForTask(long task) {
    long owed = owedBy(task);
    loans.keySet().removeIf(borrower -> borrower.task() == task);
    return owed + super.releaseAllExecutionMemoryForTask(task);
  }

  @Override
  public synchronized long getExecutionMemoryUsageForTask(long task) {
    return owedBy(task) + super.getExecutionMemoryUsageForTask(task);
  }

  private long owedBy(long task) {
    return loans.getOrDefault(new Borrower(task, MemoryMode.ON_HEAP), 0L)
        + loans.getOrDefault(new Borrower(task, MemoryMode.OFF_HEAP), 0L);
  }

  /** Spark's lines go to Spark's logger, which is quieter than Skep's. */
  @Override
  public String logName() {
    return UnifiedMemoryManager.class.getName();
  }
}
