package dev.skep.compiler.function.user;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.userjar.UserClasses;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;

/**
 * All that a function is told when it is initialised. It is fixed when the call is compiled, so
 * every task's instance is told the same, whatever the optimiser does to the arguments.
 *
 * @param settings the session's, less secrets; empty if the function cannot ask for them
 */
public record CallSite(
    String name,
    UserClass function,
    List<Argument> arguments,
    CallForm form,
    ZoneId zone,
    Map<String, String> settings)
    implements Serializable {
  /** An argument's type, and its value if it is a constant. */
  public record Argument(HiveType type, @Nullable Literal constant) implements Serializable {}

  /** The error for what the function's own code threw. */
  public SkepException failure(Throwable cause) {
    if (ExceptionUtils.getRootCause(cause) instanceof OutOfMemoryError) {
      return MemoryLedger.ofJvm().limits().heapFull(toString());
    }
    return cause instanceof SkepException known
        ? known
        : new SkepException(
            ErrorCode.EXECUTION, this + " failed: " + UserClasses.explain(cause), cause);
  }

  @Override
  public String toString() {
    return name + " (" + function.type().getName() + ")";
  }
}
