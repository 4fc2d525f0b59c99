package dev.skep.compiler.engine;

import java.util.List;
import java.util.Set;

/**
 * Runs compiled plans. An engine is found with {@link ServiceLoader} and chosen by {@code
 * hive.execution.engine}. It plans without optimising again, keeps the compiler's map joins, and
 * writes only through the outputs that it is given.
 */
public interface Engine {
  String name();

  /** The class names of Catalyst's optimiser rules whose results this engine cannot run. */
  default Set<String> excludedRules() {
    return Set.of();
  }

  /**
   * Runs every step. Whether it returns or throws, no task is still running.
   *
   * @return for each step, the result of one attempt of each of its last tasks, in the rows' order
   */
  List<List<TaskResult>> run(Execution execution);
}
