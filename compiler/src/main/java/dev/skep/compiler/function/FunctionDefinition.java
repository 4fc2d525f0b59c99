package dev.skep.compiler.function;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.state.SessionState;
import dev.skep.compiler.catalyst.SparkThread;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A function by its lower-case name. Its builder is called once the arguments' types are known. */
public record FunctionDefinition(String name, FunctionKind kind, Builder builder) {
  /** Makes the expression for one call. */
  @FunctionalInterface
  public interface Builder {
    Expression build(List<Expression> arguments, SessionState session);
  }

  static FunctionDefinition scalar(String name, Function<List<Expression>, Expression> body) {
    return new FunctionDefinition(
        name, FunctionKind.SCALAR, (arguments, session) -> body.apply(arguments));
  }

  /** A scalar function that takes exactly that many arguments. */
  static FunctionDefinition scalar(
      String name, int count, Function<List<Expression>, Expression> body) {
    return scalar(name, arguments -> body.apply(counted(name, count, count, arguments)));
  }

  /** Returns the arguments if there are as many as the function takes. */
  static List<Expression> counted(String name, int fewest, int most, List<Expression> arguments) {
    if (arguments.size() < fewest || arguments.size() > most) {
      String wanted = fewest == most ? String.valueOf(most) : fewest + " to " + most;
      throw SparkThread.errorHere(
          ErrorCode.ARGUMENT_COUNT,
          "Arguments length mismatch: %s requires %s arguments, got %d"
              .formatted(name, wanted, arguments.size()));
    }
    return arguments;
  }
}
