package dev.skep.compiler.engine;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.compiler.catalyst.SparkErrors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.memory.SparkOutOfMemoryError;

/**
 * Turns a task's failure into an error for the user, by unwrapping the exceptions that the engine
 * has put around it.
 */
public final class TaskFailures {
  private TaskFailures() {}

  public static SkepException explain(Throwable failure) {
    String file = null;
    Throwable root = failure;
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof SkepException known) {
        return known;
      }
      if (cause instanceof SparkThrowable spark
          && String.valueOf(spark.getCondition()).startsWith("FAILED_READ_FILE")) {
        file = spark.getMessageParameters().get("path");
      }
      root = cause;
    }
    if (root instanceof SparkOutOfMemoryError) {
      return new SkepException(
          ErrorCode.EXECUTION,
          "Not enough memory for a sort, an aggregation or a hash join in Spark's pool (spark.memory.offHeap.size, or else spark.memory.fraction): "
              + SparkErrors.plainMessage(root),
          failure);
    } else if (root instanceof OutOfMemoryError) {
      return new SkepException(
          ErrorCode.EXECUTION,
          MemoryLedger.ofJvm().limits().heapFull("the statement").getMessage(),
          failure);
    }
    String reason =
        root instanceof SparkThrowable ? SparkErrors.plainMessage(root) : root.toString();
    reason = reason.lines().findFirst().orElse(reason);
    return new SkepException(
        ErrorCode.EXECUTION,
        file == null ? reason : "Could not read " + file + ": " + reason,
        failure);
  }
}
