package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.emptySeq;
import static dev.skep.warehouse.format.interop.Scala.option;
import static dev.skep.warehouse.format.interop.Scala.rewrite;

import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Lag;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;

/**
 * Keeps track of CHAR and VARCHAR in a plan, where Spark treats both as plain strings. A column
 * carries its Hive type in its metadata, and an expression carries it in a {@link Declared}
 * wrapper. As a rule of the analyser, this class copies the type of each expression to the column
 * that it produces.
 */
public final class DeclaredTypes extends Rule<LogicalPlan> {
  /** Functions that give one of the values of their first argument. */
  private static final List<Class<?>> CHOOSERS =
      List.of(Min.class, MinBy.class, Max.class, First.class, Last.class, Lag.class, Lead.class);

  /** Marks an aggregate whose result is an array of its first argument's values. */
  public interface Collecting {}

  /** An expression that knows the Hive type of its result. */
  public interface Typed {
    HiveType hiveType();
  }

  DeclaredTypes() {}

  /**
   * Marks a value as having a Hive type. Spark must represent that type as it represents the value.
   */
  public static Expression as(Expression value, HiveType type) {
    return of(value).equals(type) ? value : new Declared(value, type);
  }

  /**
   * Removes the {@link Declared} wrappers. Call it after the types of the plan's columns have been
   * read.
   */
  public static LogicalPlan erased(LogicalPlan analyzed) {
    return analyzed.transformAllExpressionsWithSubqueries(
        rewrite(Declared.class, DeclaredTypes::unmarked));
  }

  private static Expression unmarked(Expression value) {
    return value instanceof Declared declared ? unmarked(declared.value()) : value;
  }

  static HiveType of(Expression value) {
    if (value instanceof Declared declared) {
      return declared.type();
    } else if (value instanceof Typed typed) {
      return typed.hiveType();
    } else if (value instanceof NamedExpression named) {
      return SparkTypes.toHive(value.dataType(), named.metadata());
    } else if (value instanceof GetStructField field
        && of(field.child()) instanceof HiveType.StructOf struct) {
      return struct.fields().get(field.ordinal()).type();
    } else if (value instanceof GetArrayItem item
        && of(item.child()) instanceof HiveType.ArrayOf array) {
      return array.element();
    } else if (value instanceof GetMapValue lookUp
        && of(lookUp.child()) instanceof HiveType.MapOf map) {
      return map.value();
    } else if (value instanceof ArrayTransform each
        && each.function() instanceof LambdaFunction lambda) {
      return new HiveType.ArrayOf(of(lambda.function()));
    } else if (value instanceof ScalarSubquery query) {
      return of(Plans.output(query.plan()).get(0));
    } else if (value instanceof Collecting) {
      return new HiveType.ArrayOf(of(value.children().head()));
    } else if (value instanceof AggregateExpression
        || value instanceof WindowExpression
        || CHOOSERS.contains(value.getClass())) {
      return of(value.children().head());
    }
    return SparkTypes.toHive(value.dataType());
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    Map<ExprId, Metadata> found = new HashMap<>();
    return plan.resolveOperatorsUp(
        rewrite(
            LogicalPlan.class,
            node ->
                (LogicalPlan)
                    node.mapExpressions(expression -> typed(refreshed(expression, found), found))));
  }

  /** The analyser may have referred to a column before its type was known. */
  private static Expression refreshed(Expression expression, Map<ExprId, Metadata> found) {
    return found.isEmpty()
        ? expression
        : expression.transformUp(
            rewrite(
                AttributeReference.class,
                column ->
                    column.withMetadata(found.getOrDefault(column.exprId(), column.metadata()))));
  }

  private static Expression typed(Expression expression, Map<ExprId, Metadata> found) {
    if (!(expression instanceof Alias alias)
        || !alias.resolved()
        || alias.explicitMetadata().isDefined()
        || !alias.dataType().existsRecursively(type -> type instanceof StringType)) {
      return expression;
    }
    HiveType type = of(alias.child());
    if (type.equals(of(alias))) {
      return alias;
    }
    Metadata metadata = SparkTypes.metadata(type);
    found.put(alias.exprId(), metadata);
    return new Alias(
        alias.child(),
        alias.name(),
        alias.exprId(),
        alias.qualifier(),
        option(metadata),
        emptySeq());
  }
}
