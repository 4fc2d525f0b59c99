package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Predicts how large a condition would be at the bottom of a plan. On its way down, each computed
 * column is replaced by its definition, so the size doubles at each level that names a column of
 * the level below twice.
 */
final class InliningCost {
  /** A condition of this many nodes is always worth pushing down. */
  private static final double SMALL = 500;

  /** How much larger than its distinct parts any other condition may become. */
  private static final double MOST_GROWTH = 8;

  /** A condition is copied at each level that it passes, so the work is quadratic in these. */
  private static final int MOST_LEVELS = 32;

  private static final Size COLUMN = new Size(1, 1, 0);

  private final LogicalPlan plan;
  private final Map<ExprId, List<Expression>> definitions = new HashMap<>();
  private final Map<ExprId, Size> sizes = new HashMap<>();
  private boolean isIndexed;

  /**
   * The sizes are doubles, since they can pass the range of a long.
   *
   * @param inlined the nodes of an expression with every column written out
   * @param written its own nodes and those of the largest chain of definitions below it
   * @param levels how many computations, one upon the other, lead to its value
   */
  private record Size(double inlined, double written, int levels) {}

  InliningCost(LogicalPlan plan) {
    this.plan = plan;
  }

  /** Whether a condition on some of the plan's columns is better left where it is. */
  boolean isExcessive(Expression condition) {
    if (!isIndexed) {
      isIndexed = true;
      Plans.nodes(plan).forEach(this::index);
    }
    Size size = of(condition);
    return size.inlined > SMALL + MOST_GROWTH * size.written || size.levels > MOST_LEVELS;
  }

  private void index(LogicalPlan node) {
    if (node instanceof Project project) {
      Scala.list(project.projectList()).forEach(this::define);
    } else if (node instanceof Aggregate aggregate) {
      Scala.list(aggregate.aggregateExpressions()).forEach(this::define);
    } else if (node instanceof Union) {
      // The columns of a union have the ids of its first input's, and stand for the others' too.
      List<LogicalPlan> inputs = Plans.children(node);
      List<Attribute> first = Plans.output(inputs.get(0));
      for (LogicalPlan input : inputs.subList(1, inputs.size())) {
        List<Attribute> columns = Plans.output(input);
        for (int index = 0; index < first.size(); index++) {
          define(first.get(index).exprId(), columns.get(index));
        }
      }
    }
  }

  private void define(NamedExpression column) {
    // No condition moves below the aggregate whose result it tests.
    if (column instanceof Alias alias
        && !alias.containsPattern(TreePattern.AGGREGATE_EXPRESSION())) {
      define(alias.exprId(), alias.child());
    }
  }

  private void define(ExprId column, Expression value) {
    definitions.computeIfAbsent(column, id -> new ArrayList<>()).add(value);
  }

  private Size of(Expression expression) {
    double own = 0;
    double inlined = 0;
    double below = 0;
    int levels = 0;
    for (Expression part : Expressions.parts(expression).toList()) {
      Size size = part instanceof Attribute column ? of(column.exprId()) : COLUMN;
      own++;
      inlined += size.inlined;
      below = Math.max(below, size.written - 1);
      levels = Math.max(levels, size.levels);
    }
    return new Size(inlined, own + below, expression instanceof Attribute ? levels : levels + 1);
  }

  private Size of(ExprId column) {
    // An alias may keep the id of the column that it converts, so an entry is made beforehand.
    Size size = sizes.putIfAbsent(column, COLUMN);
    if (size == null) {
      size = COLUMN;
      for (Expression definition : definitions.getOrDefault(column, List.of())) {
        Size other = of(definition);
        size = other.inlined > size.inlined ? other : size;
      }
      sizes.put(column, size);
    }
    return size;
  }
}
