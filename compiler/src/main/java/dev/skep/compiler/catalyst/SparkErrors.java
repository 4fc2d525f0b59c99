package dev.skep.compiler.catalyst;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Spark's errors in Hive's terms. */
public final class SparkErrors {
  private static final Pattern ERROR_CLASS =
      Pattern.compile("^\\[[A-Z_.]+] | SQLSTATE: \\w+| Please, refer to '.*' for a fix\\.");

  private SparkErrors() {}

  /** Turns what Catalyst throws at a bad statement into an error for its author. */
  public static RuntimeException inHiveTerms(Exception failure) {
    if (failure instanceof AnalysisException refusal) {
      SkepException error =
          SparkThread.error(
              code(refusal), refusal.line(), refusal.startPosition(), problem(refusal));
      error.addSuppressed(refusal);
      return error;
    }
    if (failure instanceof SparkThrowable) {
      return new SkepException(ErrorCode.INVALID_STATEMENT, plainMessage(failure), failure);
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalStateException(failure);
  }

  /** Spark's sentence without its error class and SQLSTATE. */
  public static String plainMessage(Throwable failure) {
    String message =
        failure instanceof AnalysisException refusal
            ? refusal.message()
            : requireNonNullElse(failure.getMessage(), failure.toString());
    return ERROR_CLASS.matcher(message).replaceAll("");
  }

  private static ErrorCode code(AnalysisException refusal) {
    String condition = String.valueOf(refusal.getCondition());
    return switch (condition.split("\\.")[0]) {
      case "MISSING_AGGREGATION", "MISSING_GROUP_BY" -> ErrorCode.NOT_IN_GROUP_BY;
      case "UNRESOLVED_COLUMN" -> ErrorCode.INVALID_TABLE_ALIAS_OR_COLUMN;
      case "FIELD_NOT_FOUND" -> ErrorCode.INVALID_COLUMN;
      case "AMBIGUOUS_REFERENCE" -> ErrorCode.AMBIGUOUS_COLUMN;
      case "WRONG_NUM_ARGS" -> ErrorCode.ARGUMENT_COUNT;
      case "DATATYPE_MISMATCH" -> ErrorCode.ARGUMENT_TYPE;
      default -> ErrorCode.INVALID_STATEMENT;
    };
  }

  private static String problem(AnalysisException refusal) {
    if ("MISSING_AGGREGATION".equals(refusal.getCondition())) {
      return "Expression not in GROUP BY key "
          + String.valueOf(refusal.getMessageParameters().get("expression")).replace('"', '\'');
    }
    return plainMessage(refusal);
  }
}
