package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.emptySeq;
import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.none;
import static dev.skep.warehouse.format.interop.Scala.option;
import static dev.skep.warehouse.format.interop.Scala.optional;
import static dev.skep.warehouse.format.interop.Scala.rewrite;
import static dev.skep.warehouse.format.interop.Scala.seq;
import static dev.skep.warehouse.format.interop.Scala.seqOf;
import static java.util.Objects.requireNonNullElse;

import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.Inline;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.planning.ExtractEquiJoinKeys$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Builds and takes apart Catalyst expressions, supplying the arguments that Scala would default.
 */
public final class Expressions {
  /** Hive's TIMESTAMP has no zone, so Spark always works in this one. */
  public static final String ZONE = "UTC";

  private Expressions() {}

  public static Literal literal(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }

  public static Literal literal(String value) {
    return new Literal(UTF8String.fromString(value), DataTypes.StringType);
  }

  /**
   * A decimal with just the digits of the number, or a double if no decimal holds its whole part.
   */
  public static Literal literal(BigDecimal number) {
    int maximum = HiveType.DecimalOf.MAX_PRECISION;
    long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
    if (wholeDigits > maximum) {
      return new Literal(number.doubleValue(), DataTypes.DoubleType);
    }
    BigDecimal value =
        wholeDigits < -maximum
            ? BigDecimal.ZERO
            : number
                .setScale(maximum - (int) Math.max(0, wholeDigits), RoundingMode.HALF_UP)
                .stripTrailingZeros();
    value = value.setScale(Math.max(0, value.scale()));
    DecimalType type =
        DataTypes.createDecimalType(Math.max(value.precision(), value.scale()), value.scale());
    return new Literal(Decimal.apply(value, type.precision(), type.scale()), type);
  }

  public static Literal nullOf(DataType type) {
    return new Literal(null, type);
  }

  /** The value, or the other one in place of NULL. */
  public static Expression orElse(Expression value, Expression other) {
    return new Coalesce(seq(List.of(value, other)));
  }

  /** Spark's own cast. For Hive's, see {@code Casts}. */
  public static Expression sparkCast(Expression value, DataType type) {
    return value.resolved() && value.dataType().equals(type)
        ? value
        : new Cast(value, type, option(ZONE));
  }

  /** A column to be looked up by the analyser. */
  public static Expression column(String... path) {
    return new UnresolvedAttribute(seq(List.of(path)));
  }

  /** A function to be looked up by the analyser once its arguments are resolved. */
  public static Expression call(String name, List<Expression> arguments) {
    return new UnresolvedFunction(
        seqOf(name), seq(arguments), false, none(), false, emptySeq(), false);
  }

  /** Calls a public static method. Any null argument makes the result null. */
  public static Expression invoke(
      Class<?> owner, String method, DataType result, List<Expression> arguments) {
    return new StaticInvoke(
        owner, result, method, seq(arguments), emptySeq(), true, true, true, none());
  }

  /** Calls a public method of an immutable object, which is sent to the tasks. */
  public static Expression invoke(
      Record target, String method, DataType result, List<Expression> arguments) {
    return new Invoke(
        Literal.fromObject(target), method, result, seq(arguments), emptySeq(), true, true, true);
  }

  public static NamedLambdaVariable lambdaVariable(String name, DataType type) {
    return new NamedLambdaVariable(
        name, type, true, NamedExpression.newExprId(), new AtomicReference<>());
  }

  /** Applies a function that names its argument several times, but computes the value once. */
  public static Expression computedOnce(Expression value, UnaryOperator<Expression> function) {
    return computedOnce(value, value.dataType(), function);
  }

  /** The same for a value that will have the type once it is resolved. */
  static Expression computedOnce(
      Expression value, DataType type, UnaryOperator<Expression> function) {
    NamedLambdaVariable once = lambdaVariable("element", type);
    Expression applied =
        new ArrayTransform(
            new CreateArray(seqOf(value)),
            new LambdaFunction(function.apply(once), seqOf(once), false));
    return new GetArrayItem(applied, literal(0), false);
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(value, name, NamedExpression.newExprId(), emptySeq(), none(), emptySeq());
  }

  /** An alias that remembers a type that Spark does not, such as VARCHAR(10). */
  public static Alias alias(Expression value, String name, HiveType type) {
    return new Alias(
        value,
        name,
        NamedExpression.newExprId(),
        emptySeq(),
        option(SparkTypes.metadata(type)),
        emptySeq());
  }

  /** An alias that the rest of a plan already refers to as the given attribute. */
  public static Alias standingFor(Attribute attribute, Expression value) {
    return new Alias(
        value,
        attribute.name(),
        attribute.exprId(),
        attribute.qualifier(),
        option(attribute.metadata()),
        emptySeq());
  }

  public static AttributeReference attribute(StructField field) {
    return new AttributeReference(
        field.name(),
        field.dataType(),
        true,
        field.metadata(),
        NamedExpression.newExprId(),
        emptySeq());
  }

  public static HiveType hiveType(Expression value) {
    return DeclaredTypes.of(value);
  }

  /** Builds EXISTS. The outer columns are those of the enclosing query that the rows refer to. */
  public static Exists exists(LogicalPlan rows, Seq<Expression> outerColumns) {
    return new Exists(
        rows, outerColumns, NamedExpression.newExprId(), Scala.emptySeq(), Scala.none());
  }

  public static Expression scalarQuery(LogicalPlan row, Seq<Expression> outerColumns) {
    return new ScalarSubquery(
        row,
        outerColumns,
        NamedExpression.newExprId(),
        Scala.emptySeq(),
        Scala.none(),
        Scala.none(),
        Scala.none());
  }

  public static SortOrder ascending(Expression key) {
    return new SortOrder(key, Ascending$.MODULE$, NullsFirst$.MODULE$, emptySeq());
  }

  public static SortOrder descending(Expression key) {
    return new SortOrder(key, Descending$.MODULE$, NullsLast$.MODULE$, emptySeq());
  }

  /** Joins one or more operands as a balanced tree, so that a long list does not nest deeply. */
  public static Expression balanced(
      List<Expression> operands, BinaryOperator<Expression> operator) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : operator.apply(
            balanced(operands.subList(0, half), operator),
            balanced(operands.subList(half, operands.size()), operator));
  }

  /**
   * Returns generated code as it is. Catalyst reads escapes in a block's own text, but not in what
   * is put into it.
   */
  public static CodeBlock verbatim(String code) {
    return new CodeBlock(seq(List.of("", "")), seq(List.of(new Inline(code))));
  }

  /** The expression and all within it, parents first. */
  public static Stream<Expression> parts(Expression expression) {
    return list(expression.<Expression>map(part -> part)).stream();
  }

  public static List<Expression> conjuncts(Expression condition) {
    return list(ExtractEquiJoinKeys$.MODULE$.splitConjunctivePredicates(condition));
  }

  /** The strongest condition on the given columns alone that this one implies, if there is any. */
  public static Optional<Expression> impliedOn(
      Expression condition, List<? extends Attribute> columns) {
    return optional(
        ExtractEquiJoinKeys$.MODULE$.extractPredicatesWithinOutputSet(
            condition, AttributeSet.apply(Scala.<Expression>seq(columns))));
  }

  /** Replaces the attributes for which the function gives an expression. */
  public static Expression substitute(
      Expression expression, Function<Attribute, @Nullable Expression> replacement) {
    return expression.transformUp(
        rewrite(
            Attribute.class,
            attribute -> requireNonNullElse(replacement.apply(attribute), attribute)));
  }

  /** The expression with each of the input's attributes replaced by its position in a row. */
  public static Expression bind(Expression expression, List<? extends Attribute> input) {
    return BindReferences.bindReference(
        expression,
        org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(seq(input)),
        false);
  }
}
