package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.INVALID_STATEMENT;
import static dev.skep.api.type.HiveType.Primitive.DOUBLE;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.api.type.HiveType.Primitive.TIMESTAMP;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.catalyst.Expressions.sparkCast;
import static dev.skep.compiler.function.Parameter.ANY;
import static dev.skep.compiler.function.Parameter.INTEGRAL;
import static dev.skep.compiler.function.Parameter.NUMBER;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.warehouse.format.interop.Scala.seqOf;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.Parameter;
import dev.skep.compiler.function.ParameterList;
import dev.skep.compiler.function.TypeGroup;
import dev.skep.compiler.function.aggregate.CollectedValues;
import dev.skep.compiler.function.aggregate.FirstSeenValues;
import dev.skep.compiler.function.aggregate.WideDecimalAggregate;
import dev.skep.compiler.function.aggregate.WideDecimalAverage;
import dev.skep.compiler.function.aggregate.WideDecimalSum;
import dev.skep.compiler.function.runtime.ComparisonKey;
import dev.skep.compiler.function.runtime.NgramContexts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFnGrams;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Counting, summing and collecting. */
final class AggregateFunctions {
  static final Parameter COMPARABLE =
      Parameter.of("of a type that holds no map", AggregateFunctions::isComparable);

  /** A timestamp counts as its seconds since 1970. */
  static final Parameter SECONDS = Parameter.of("a timestamp", TIMESTAMP::equals).as(DOUBLE);

  static final Parameter SUMMABLE = NUMBER.or(TEXT.as(DOUBLE)).or(SECONDS);

  private static final HiveType SENTENCE = new HiveType.ArrayOf(STRING);
  private static final Parameter WORDS = exactly(SENTENCE, new HiveType.ArrayOf(SENTENCE));

  private AggregateFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        aggregate("count", takes(ANY).thenAnyNumberOf(ANY), FunctionCall::catalyst),
        aggregate("sum", takes(SUMMABLE), AggregateFunctions::sum),
        aggregate("$sum0", takes(SUMMABLE), AggregateFunctions::sumOrZero),
        aggregate("avg", takes(SUMMABLE), AggregateFunctions::average),
        aggregate("min", takes(COMPARABLE), AggregateFunctions::least),
        aggregate("max", takes(COMPARABLE), FunctionCall::catalyst),
        aggregate("collect_list", takes(ANY), call -> new CollectedValues(call.get(0))),
        aggregate("collect_set", takes(ANY), call -> new FirstSeenValues(call.get(0))),
        aggregate(
            "ngrams",
            takes(WORDS, INTEGRAL, INTEGRAL).thenOptional(INTEGRAL),
            call -> call.hive(GenericUDAFnGrams.class)),
        aggregate(
            "context_ngrams",
            takes(WORDS, exactly(SENTENCE), INTEGRAL).thenOptional(INTEGRAL),
            AggregateFunctions::inContext));
  }

  /**
   * Defines an aggregate. Hive reports all bad arguments of an aggregate with its general error
   * code.
   */
  static FunctionDefinition aggregate(
      String name, ParameterList parameters, Function<FunctionCall, Expression> body) {
    return FunctionDefinition.of(
        name, FunctionKind.AGGREGATE, parameters.withErrors(INVALID_STATEMENT), body);
  }

  static Expression average(FunctionCall call) {
    return WideDecimalAggregate.isNeededFor(call.get(0).dataType())
        ? new WideDecimalAverage(call.get(0))
        : call.catalyst("avg");
  }

  /**
   * Builds {@code min}. In Hive a NULL inside a struct or an array is never preferred to a value,
   * whereas Catalyst takes it for the least.
   */
  private static Expression least(FunctionCall call) {
    return TypeGroup.COMPLEX.contains(call.type(0))
        ? new MinBy(call.get(0), ComparisonKey.of(call.get(0)))
        : call.catalyst();
  }

  private static AggregateFunction sum(FunctionCall call) {
    return WideDecimalAggregate.isNeededFor(call.get(0).dataType())
        ? new WideDecimalSum(call.get(0))
        : new Sum(call.get(0));
  }

  private static Expression sumOrZero(FunctionCall call) {
    Expression sum = sum(call).toAggregateExpression();
    return Expressions.orElse(sum, sparkCast(literal(0), sum.dataType()));
  }

  /**
   * Builds {@code context_ngrams}. Hive's class keeps the counts of only one task, so Skep extracts
   * the words that match the context's NULLs and counts them with {@code ngrams}.
   */
  private static Expression inContext(FunctionCall call) {
    long blanks =
        call.constant(1, INVALID_STATEMENT) instanceof ArrayData context
            ? IntStream.range(0, context.numElements()).filter(context::isNullAt).count()
            : 0;
    if (blanks == 0) {
      throw call.error(
          INVALID_STATEMENT, "the context needs at least one NULL, for the word to be estimated");
    }
    Expression sentences =
        call.type(0).equals(SENTENCE) ? new CreateArray(seqOf(call.get(0))) : call.get(0);
    List<Expression> arguments = new ArrayList<>(call.arguments());
    arguments.set(
        0,
        Expressions.invoke(
            NgramContexts.class, "fillers", sentences.dataType(), List.of(sentences, call.get(1))));
    arguments.set(1, literal((int) blanks));
    return call.with(arguments).hive(GenericUDAFnGrams.class);
  }

  private static boolean isComparable(HiveType type) {
    if (type instanceof HiveType.ArrayOf array) {
      return isComparable(array.element());
    } else if (type instanceof HiveType.StructOf struct) {
      return struct.fields().stream().map(Column::type).allMatch(AggregateFunctions::isComparable);
    }
    return !(type instanceof HiveType.MapOf);
  }
}
