package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.INVALID_STATEMENT;
import static dev.skep.api.type.HiveType.Primitive.BIGINT;
import static dev.skep.api.type.HiveType.Primitive.DOUBLE;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.function.Parameter.INTEGRAL;
import static dev.skep.compiler.function.Parameter.NUMBER;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.compiler.function.family.AggregateFunctions.aggregate;
import static dev.skep.warehouse.format.interop.Scala.seq;
import static dev.skep.warehouse.format.interop.Scala.seqOf;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.Parameter;
import dev.skep.compiler.function.Signature;
import dev.skep.compiler.function.TypeGroup;
import dev.skep.compiler.function.aggregate.ExactPercentile;
import dev.skep.sql.parser.DialectSettings;
import dev.skep.sql.parser.query.WithinGroup;
import dev.skep.sql.tree.query.SortItem;
import dev.skep.warehouse.format.interop.Scala;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The ordered-set aggregates: exact percentiles, and the ranks of a hypothetical row. {@link
 * WithinGroup} describes how the parser passes their ordering as arguments.
 */
public final class OrderedSetFunctions {
  private static final Parameter FRACTIONS =
      NUMBER
          .as(DOUBLE)
          .or(
              Parameter.of(
                      "an array of numbers",
                      type ->
                          type instanceof HiveType.ArrayOf array
                              && TypeGroup.NUMBER.contains(array.element()))
                  .as(new HiveType.ArrayOf(DOUBLE)));

  private OrderedSetFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        aggregate(
            "percentile",
            takes(INTEGRAL.orNull().as(BIGINT), FRACTIONS),
            call -> continuous(call, SortItem.Direction.ASCENDING)),
        percentile("percentile_cont", OrderedSetFunctions::continuous)
            .withHelp(
                "(p) WITHIN GROUP (ORDER BY x) - Returns the percentile p of x, interpolated between the two nearest values"),
        percentile("percentile_disc", OrderedSetFunctions::discrete)
            .withHelp(
                "(p) WITHIN GROUP (ORDER BY x) - Returns the percentile p of x, as the later of the two nearest values"));
  }

  /** The aggregate forms of the ranking functions, under the names that the parser gives them. */
  public static Stream<FunctionDefinition> hypothetical() {
    return Stream.of(
        ranking("rank", rows -> plusOne(count(rows.before()))),
        ranking(
            "dense_rank",
            rows ->
                plusOne(
                    new Count(seqOf(when(rows.before(), rows.keys())))
                        .toAggregateExpression(true, Scala.none()))),
        ranking("percent_rank", rows -> ratio(count(rows.before()), count(Literal.TrueLiteral()))),
        ranking(
            "cume_dist",
            rows ->
                ratio(
                    plusOne(count(new Or(rows.before(), rows.tied()))),
                    plusOne(count(Literal.TrueLiteral())))));
  }

  /** Takes {@code (x, p)} as well as WITHIN GROUP. */
  private static FunctionDefinition percentile(
      String name, BiFunction<FunctionCall, SortItem.Direction, Expression> body) {
    Signature valueAndFractions =
        takes(NUMBER.orNull().as(DOUBLE), FRACTIONS).withErrors(INVALID_STATEMENT);
    return FunctionDefinition.of(
        name,
        FunctionKind.AGGREGATE,
        call -> call,
        call ->
            call.size() == WithinGroup.ARGUMENTS_PER_KEY
                ? body.apply(
                    valueAndFractions.bind(call.with(List.of(call.get(1), call.get(0)))),
                    option(call, 2, SortItem.Direction.class))
                : body.apply(valueAndFractions.bind(call), SortItem.Direction.ASCENDING));
  }

  private static Expression continuous(FunctionCall call, SortItem.Direction direction) {
    return new ExactPercentile(
        new Percentile(
            call.get(0),
            fractions(call, DoubleUnaryOperator.identity()),
            new Literal(1L, DataTypes.LongType),
            0,
            0,
            direction == SortItem.Direction.DESCENDING));
  }

  /**
   * Builds {@code percentile_disc}. Between two values Hive takes the later and Catalyst's legacy
   * rule the earlier, so the order and the fraction are both reversed.
   */
  private static Expression discrete(FunctionCall call, SortItem.Direction direction) {
    return new ExactPercentile(
        new PercentileDisc(
            call.get(0),
            fractions(
                call,
                fraction -> BigDecimal.ONE.subtract(BigDecimal.valueOf(fraction)).doubleValue()),
            direction == SortItem.Direction.ASCENDING,
            0,
            0,
            true));
  }

  private static Expression fractions(FunctionCall call, DoubleUnaryOperator change) {
    Function<@Nullable Object, Object> checked =
        value -> {
          if (value instanceof Double fraction && fraction >= 0 && fraction <= 1) {
            return change.applyAsDouble(fraction);
          }
          throw call.error(
              INVALID_STATEMENT,
              "Percentile value must be within the range of 0 to 1, got " + value);
        };
    Object given = call.constant(1, INVALID_STATEMENT);
    return new Literal(
        given instanceof ArrayData several
            ? new GenericArrayData(
                Arrays.stream(several.toObjectArray(DataTypes.DoubleType)).map(checked).toArray())
            : checked.apply(given),
        call.get(1).dataType());
  }

  /**
   * Whether a row sorts before the hypothetical row or ties with it, and the row's sort keys as a
   * struct.
   */
  private record RelativeOrder(Expression before, Expression tied, Expression keys) {}

  private static FunctionDefinition ranking(String name, Function<RelativeOrder, Expression> body) {
    return aggregate(
        WithinGroup.hypothetical(name),
        takes().thenAnyNumberOf(AggregateFunctions.COMPARABLE),
        call -> body.apply(relativeOrder(call)));
  }

  private static RelativeOrder relativeOrder(FunctionCall call) {
    Expression before = Literal.FalseLiteral();
    Expression tied = Literal.TrueLiteral();
    List<Expression> keys = new ArrayList<>();
    for (int first = 0; first < call.size(); first += WithinGroup.ARGUMENTS_PER_KEY) {
      Expression hypothetical = call.get(first);
      Expression key = call.get(first + 1);
      SortItem.Direction direction = option(call, first + 2, SortItem.Direction.class);
      SortItem.Nulls nulls = option(call, first + 3, SortItem.Nulls.class);
      // Unlike in ORDER BY, the default position of NULLs does not depend on the direction.
      boolean nullsLast =
          nulls == SortItem.Nulls.DEFAULT
              ? call.session().settings().get(DialectSettings.NULLS_LAST)
              : nulls == SortItem.Nulls.LAST;
      Expression byValue =
          Expressions.call(
              direction == SortItem.Direction.ASCENDING ? "<" : ">", List.of(key, hypothetical));
      Expression byNulls =
          new And(
              new IsNull(nullsLast ? hypothetical : key),
              new IsNotNull(nullsLast ? key : hypothetical));
      before = new Or(before, new And(tied, new Or(byValue, byNulls)));
      tied = new And(tied, Expressions.call("<=>", List.of(key, hypothetical)));
      keys.add(key);
    }
    return new RelativeOrder(before, tied, Expressions.call("struct", keys));
  }

  private static <E extends Enum<E>> E option(FunctionCall call, int index, Class<E> type) {
    String name = String.valueOf(call.constant(index, INVALID_STATEMENT));
    return EnumSet.allOf(type).stream()
        .filter(choice -> choice.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> call.error(INVALID_STATEMENT, "the order must be given by WITHIN GROUP"));
  }

  private static Expression when(Expression condition, Expression value) {
    return CaseWhen.createFromParser(seq(List.of(condition, value)));
  }

  private static Expression count(Expression condition) {
    return new Count(seqOf(when(condition, literal(1)))).toAggregateExpression();
  }

  private static Expression plusOne(Expression count) {
    return new Add(count, literal(1));
  }

  private static Expression ratio(Expression part, Expression whole) {
    return new Divide(part, whole);
  }
}
