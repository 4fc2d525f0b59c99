package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.emptySeq;
import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.none;
import static dev.skep.warehouse.format.interop.Scala.rewrite;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.analysis.PlanWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.BaseRelation;
import scala.collection.immutable.Seq;

/** Builds and walks Catalyst's logical plans. */
public final class Plans {
  private static final int LONGEST_CHAIN_OVER_SCAN = 8;

  private static final TreeNodeTag<String> TABLE_ALIAS = new TreeNodeTag<>("skep.table.alias");

  private Plans() {}

  public static List<Attribute> output(LogicalPlan plan) {
    return list(plan.output());
  }

  public static List<LogicalPlan> children(LogicalPlan plan) {
    return list(plan.children());
  }

  /** The columns must be attributes or aliases. */
  public static LogicalPlan project(List<? extends Expression> columns, LogicalPlan input) {
    return new Project(named(columns), input);
  }

  public static Seq<NamedExpression> named(List<? extends Expression> columns) {
    return seq(columns.stream().map(NamedExpression.class::cast).toList());
  }

  public static List<Expression> columns(Project project) {
    return list(project.projectList()).stream().map(Expression.class::cast).toList();
  }

  public static LogicalPlan union(List<LogicalPlan> inputs) {
    return inputs.size() == 1 ? inputs.get(0) : new Union(seq(inputs), false, false);
  }

  public static LogicalPlan aliased(String alias, LogicalPlan plan) {
    noteTableAlias(plan, alias);
    return new SubqueryAlias(new AliasIdentifier(alias), plan);
  }

  /**
   * Records on a scan the alias that the statement gives its table, because the optimiser removes
   * aliases.
   */
  public static void noteTableAlias(LogicalPlan node, String alias) {
    if (node instanceof LogicalRelation) {
      node.setTagValue(TABLE_ALIAS, alias);
    }
  }

  public static Optional<String> tableAlias(LogicalPlan scan) {
    return Scala.optional(scan.getTagValue(TABLE_ALIAS));
  }

  public static LogicalPlan relation(BaseRelation relation, List<AttributeReference> output) {
    return new LogicalRelation(relation, seq(output), none(), false, none());
  }

  public static LogicalPlan empty(List<? extends Attribute> output) {
    return new LocalRelation(seq(output), emptySeq(), false, none());
  }

  /** Sorts the rows of each task. */
  public static LogicalPlan sortedWithinTasks(List<SortOrder> order, LogicalPlan input) {
    return order.isEmpty() ? input : new Sort(seq(order), false, input, none());
  }

  /** Sends rows with equal keys to one task. */
  public static LogicalPlan distributed(List<Expression> keys, LogicalPlan input) {
    return keys.isEmpty() ? input : new RepartitionByExpression(seq(keys), input, none(), none());
  }

  public static LogicalPlan mapChildren(LogicalPlan plan, UnaryOperator<LogicalPlan> rewrite) {
    return plan.withNewChildren(seq(children(plan).stream().map(rewrite).toList()));
  }

  /** Rewrites the outermost subqueries in the expressions of every node. */
  public static LogicalPlan mapSubqueries(LogicalPlan plan, UnaryOperator<LogicalPlan> rewrite) {
    return plan.transformAllExpressions(
        Scala.<Expression, SubqueryExpression>rewrite(
            SubqueryExpression.class,
            subquery -> subquery.withNewPlan(rewrite.apply(subquery.plan()))));
  }

  /**
   * Whether the plan starts with many filters and projections. Several of Spark's rules look for a
   * scan below each of those, and merge all that they pass on the way. Over a long chain that takes
   * quadratic time for nothing.
   */
  public static boolean headsLongChain(LogicalPlan plan) {
    LogicalPlan node = plan;
    for (int passed = 0; node instanceof Project || node instanceof Filter; passed++) {
      if (passed == LONGEST_CHAIN_OVER_SCAN) {
        return true;
      }
      node = node.children().head();
    }
    return false;
  }

  /** Every node, parents first, without those of subqueries. */
  public static Stream<LogicalPlan> nodes(LogicalPlan plan) {
    return list(plan.<LogicalPlan>map(node -> node)).stream();
  }

  /** Every node, those of subqueries too. */
  public static Stream<LogicalPlan> nodesWithSubqueries(LogicalPlan plan) {
    return Stream.concat(Stream.of(plan), list(plan.subqueriesAll()).stream())
        .flatMap(Plans::nodes);
  }

  /** Every part of every expression, those of subqueries too. */
  public static Stream<Expression> expressionsWithSubqueries(LogicalPlan plan) {
    return nodesWithSubqueries(plan)
        .flatMap(node -> list(node.expressions()).stream())
        .flatMap(Expressions::parts);
  }

  /**
   * Whether the plan's rows depend only on its input, and computing them has no side effect.
   * Scripts and users' functions are assumed to fail this test.
   */
  public static boolean isPure(LogicalPlan plan) {
    return nodesWithSubqueries(plan).noneMatch(ScriptTransformation.class::isInstance)
        && expressionsWithSubqueries(plan)
            .allMatch(
                expression ->
                    expression.deterministic() && !(expression instanceof UserDefinedExpression));
  }

  /** Whether the plan has a LIMIT or a window, which may give other rows each time that it runs. */
  public static boolean dependsOnRowOrder(LogicalPlan plan) {
    return nodesWithSubqueries(plan)
        .anyMatch(
            node -> node instanceof LocalLimit || node instanceof Offset || node instanceof Window);
  }

  /**
   * Returns a placeholder that the analyser replaces by the function's result, once it has resolved
   * the inputs' columns and types.
   */
  public static LogicalPlan onceResolved(
      List<LogicalPlan> inputs, Function<List<LogicalPlan>, LogicalPlan> node) {
    // Catalyst has this node for IDENTIFIER(...). Skep needs only its callback, and ignores the
    // name.
    return new PlanWithUnresolvedIdentifier(
        Expressions.literal("deferred"),
        seq(inputs),
        (name, resolved) ->
            node.apply(
                Scala.<LogicalPlan>list(resolved).stream()
                    .map(new DeclaredTypes()::apply)
                    .toList()));
  }

  /** Whether the plan is a LIMIT whose rows do not depend on those that follow them. */
  public static boolean stopsEarly(LogicalPlan plan) {
    return plan instanceof GlobalLimit && nodes(plan).allMatch(Plans::takesRowsSingly);
  }

  private static boolean takesRowsSingly(LogicalPlan node) {
    return Stream.of(
                LeafNode.class,
                Project.class,
                Filter.class,
                Generate.class,
                Union.class,
                GlobalLimit.class,
                LocalLimit.class,
                Offset.class)
            .anyMatch(type -> type.isInstance(node))
        && !node.expressions().exists(SubqueryExpression::hasSubquery);
  }
}
