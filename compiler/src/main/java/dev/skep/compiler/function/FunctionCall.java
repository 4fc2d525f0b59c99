package dev.skep.compiler.function;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SizedCall;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.function.user.UserClass;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** One call of a function, with arguments whose types are known. */
public record FunctionCall(String name, List<Expression> arguments, SessionState session) {
  public int size() {
    return arguments.size();
  }

  public Expression get(int index) {
    return arguments.get(index);
  }

  /** Returns an optional argument, or the given default if the call omits it. */
  public Expression getOr(int index, Expression absent) {
    return index < size() ? get(index) : absent;
  }

  public HiveType type(int index) {
    return Expressions.hiveType(get(index));
  }

  public List<HiveType> types() {
    return arguments.stream().map(Expressions::hiveType).toList();
  }

  /** The value of an argument that must be a constant, as Catalyst holds it. */
  public @Nullable Object constant(int index, ErrorCode otherwise) {
    if (!get(index).foldable()) {
      throw error(otherwise, "argument " + (index + 1) + " must be a constant");
    }
    return get(index).eval(InternalRow.empty());
  }

  public FunctionCall with(List<Expression> others) {
    return new FunctionCall(name, others, session);
  }

  /** Catalyst's function of the same name. */
  public Expression catalyst() {
    return catalyst(name);
  }

  public Expression catalyst(String catalystName) {
    return FunctionRegistry$.MODULE$.expressions().apply(catalystName)._2().apply(seq(arguments));
  }

  /** Runs a class of Hive's library, which may have checks of its own. */
  public Expression hive(Class<?> type) {
    return UserClass.of(type).define(name).builder().build(arguments, session);
  }

  /** Passes the arguments to a public static method. Any null argument makes the result null. */
  public Expression invoke(Class<?> owner, String method, DataType result) {
    return Expressions.invoke(owner, method, result, arguments);
  }

  /**
   * Builds a call that first makes room for what it needs. The body is given stand-ins for the
   * arguments, which have their types but are not constants. An untyped NULL counts as a string.
   */
  public Expression growing(Growth growth, Function<FunctionCall, Expression> body) {
    List<Expression> typed =
        arguments.stream()
            .map(
                value ->
                    value.dataType() instanceof NullType
                        ? Expressions.sparkCast(value, DataTypes.StringType)
                        : value)
            .toList();
    return SizedCall.of(name, typed, growth::bytes, standIns -> body.apply(with(standIns)));
  }

  /**
   * Returns the call with a check that there is room to parse each of its strings as a document.
   */
  public FunctionCall parsingItsText() {
    return with(
        arguments.stream()
            .map(
                value ->
                    value.dataType() instanceof StringType && !(value instanceof Literal)
                        ? DeclaredTypes.as(
                            Growth.by("parsed").checked(name, value), Expressions.hiveType(value))
                        : value)
            .toList());
  }

  /**
   * Returns an error at the call's position. Its message starts with the words that Hive uses for
   * that code.
   */
  public SkepException error(ErrorCode code, String problem) {
    String heading =
        switch (code) {
          case ARGUMENT_COUNT -> "Arguments length mismatch";
          case ARGUMENT_TYPE -> "Argument type mismatch";
          default -> "Wrong arguments";
        };
    return SparkThread.errorHere(code, "%s in %s: %s".formatted(heading, name, problem));
  }
}
