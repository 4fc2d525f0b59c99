package dev.skep.compiler.function;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.warehouse.format.bucket.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/**
 * Functions that only the compiler calls. Their names are upper case, which no typed name stays.
 */
public final class InternalFunctions {
  static final String CAST = "CAST";
  private static final String BUCKET = "BUCKET";

  private InternalFunctions() {}

  /** The keys' bucket, from 0, when the analyser has found their types. */
  public static Expression bucketOnceResolved(List<Expression> keys, int version, int count) {
    List<Expression> arguments =
        new ArrayList<>(List.of(Expressions.literal(version), Expressions.literal(count)));
    arguments.addAll(keys);
    return Expressions.call(BUCKET, arguments);
  }

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        new FunctionDefinition(
            CAST,
            FunctionKind.SCALAR,
            (arguments, session) ->
                Casts.explicit(
                    arguments.get(0), HiveType.parse(arguments.get(1).toString()), session)),
        FunctionDefinition.scalar(
            BUCKET,
            arguments -> {
              List<Expression> keys = arguments.subList(2, arguments.size());
              return Buckets.bucketNumber(
                  keys,
                  keys.stream().map(Expressions::hiveType).toList(),
                  number(arguments.get(0)),
                  number(arguments.get(1)));
            }));
  }

  private static int number(Expression literal) {
    return (Integer) ((Literal) literal).value();
  }
}
