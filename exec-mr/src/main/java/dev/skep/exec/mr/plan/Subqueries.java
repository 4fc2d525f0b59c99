package dev.skep.exec.mr.plan;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.error.SkepException;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.exec.mr.operator.SubqueryValue;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.CreateStruct;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Takes the subqueries that the optimiser did not turn into joins out of a statement's expressions.
 */
final class Subqueries {
  private final Map<Key, Subquery> byPlan = new LinkedHashMap<>();

  /** What a subquery's value is. */
  enum Shape {
    SCALAR,
    /** An array of all its rows. */
    LIST
  }

  /** The plan has one column, and no subquery of its own is left in it. */
  record Subquery(LogicalPlan plan, Shape shape, SubqueryValue value) {}

  private record Key(LogicalPlan plan, Shape shape) {}

  /** The plan with a {@link SubqueryValue} for each subquery. Equal subqueries share one. */
  LogicalPlan extract(LogicalPlan plan) {
    return plan.transformAllExpressions(
        Scala.<Expression, Expression>rewrite(
            Expression.class,
            expression -> {
              if (expression instanceof ScalarSubquery scalar) {
                return value(uncorrelated(scalar), Shape.SCALAR, scalar.dataType());
              }
              if (expression instanceof SubqueryExpression
                  && !(expression instanceof DynamicPruningSubquery)) {
                throw SkepException.notSupported(
                    "a subquery of the kind "
                        + expression.nodeName()
                        + " in this position on MapReduce");
              }
              return expression instanceof InSubquery in ? membership(in) : expression;
            }));
  }

  /** The optimiser makes a join of IN, unless it is in a join condition and uses neither side. */
  private Expression membership(InSubquery in) {
    LogicalPlan plan = uncorrelated(in.query());
    Alias member = Expressions.alias(row(List.copyOf(Plans.output(plan))), "member");
    LogicalPlan members =
        new Aggregate(
            Scala.seqOf(member.toAttribute()),
            Scala.seqOf(member.toAttribute()),
            Plans.project(List.of(member), plan),
            Scala.none());
    Expression array = value(members, Shape.LIST, DataTypes.createArrayType(member.dataType()));
    return new And(
        new GreaterThan(new Size(array), Expressions.literal(0)),
        new ArrayContains(array, row(list(in.values()))));
  }

  private static Expression row(List<Expression> columns) {
    return columns.size() == 1 ? columns.get(0) : CreateStruct.apply(seq(columns));
  }

  private static LogicalPlan uncorrelated(SubqueryExpression subquery) {
    if (subquery.isCorrelated()) {
      throw SkepException.notSupported("a correlated subquery in this position on MapReduce");
    }
    return subquery.plan();
  }

  private Expression value(LogicalPlan plan, Shape shape, DataType type) {
    LogicalPlan extracted = extract(plan);
    return byPlan
        .computeIfAbsent(
            new Key(Planner.identity(extracted), shape),
            key -> new Subquery(extracted, shape, new SubqueryValue()))
        .value()
        .expression(type);
  }

  Collection<Subquery> all() {
    return byPlan.values();
  }

  /** The subqueries whose values an extracted plan uses. */
  List<Subquery> usedBy(LogicalPlan plan) {
    return all().stream()
        .filter(
            subquery ->
                Plans.nodes(plan)
                    .flatMap(node -> list(node.expressions()).stream())
                    .anyMatch(
                        expression ->
                            expression.exists(
                                part ->
                                    part instanceof Literal literal
                                        && subquery.value().equals(literal.value()))))
        .toList();
  }
}
