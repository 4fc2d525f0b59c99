package dev.skep.compiler.translate;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GroupingID;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Splits the expressions that follow a grouping into the parts that the aggregate computes and the
 * parts that are computed from its result. The select list, HAVING, ORDER BY and their subqueries
 * thus see the same keys and aggregates, which Catalyst gives them only in simple cases.
 *
 * <pre>
 * SELECT rank() OVER (ORDER BY sum(v)) FROM t GROUP BY ROLLUP (upper(k)) HAVING upper(k) = 'A'
 *
 * SELECT rank() OVER (ORDER BY x)
 * FROM (SELECT sum(v) AS x, upper(k) = 'A' AS y FROM t GROUP BY ROLLUP (upper(k))) WHERE y
 * </pre>
 */
final class Groups {
  private final SessionFunctions functions;
  private final ColumnScope input;
  private final String table;
  private final Map<Expression, Expression> references = new HashMap<>();
  private final Map<String, Expression> computed = new LinkedHashMap<>();
  private final Set<Expression> passedOn = new LinkedHashSet<>();

  /** The keys are the input's columns that the query groups by, which a subquery may name. */
  Groups(Translation translation, ColumnScope input, List<ColumnScope.Entry> keys) {
    this.functions = translation.functions();
    this.input = input;
    // The space keeps the name from being a user's alias in another case, such as q1.
    this.table = translation.nextSourceName() + " groups";
    keys.stream()
        .map(ColumnScope.Entry::value)
        .filter(UnresolvedAttribute.class::isInstance)
        .forEach(passedOn::add);
  }

  /** The columns before grouping, which the arguments of aggregate functions name. */
  ColumnScope input() {
    return input;
  }

  /** As {@link #above}, but the aggregate computes the whole item under its name if it can. */
  SelectList.Entry above(SelectList.Entry item) {
    return new SelectList.Entry(
        contains(item.value(), this::staysAbove)
            ? above(item.value())
            : column(item.value(), item.name()),
        item.name(),
        item.label());
  }

  /** Returns the same value as an expression over the aggregate's columns. */
  Expression above(Expression value) {
    if (value instanceof WindowExpression window) {
      return window.withNewChildren(
          Scala.seq(
              List.of(
                  window.windowFunction().mapChildren(this::above),
                  window.windowSpec().mapChildren(this::above))));
    } else if (isAggregate(value)) {
      return column(value, ((UnresolvedFunction) value).nameParts().last());
    } else if (value instanceof SortOrder
        || needsVariable(value)
        || contains(value, part -> staysAbove(part) || isAggregate(part))) {
      return references.containsKey(value) ? references.get(value) : value.mapChildren(this::above);
    }
    return contains(value, part -> isInputColumn(part) || part instanceof GroupingID)
        ? column(value, "key")
        : value;
  }

  /** Builds the aggregate. Everything that it must compute has to be asked for before. */
  LogicalPlan plan(List<Expression> keys, LogicalPlan rows) {
    List<Expression> columns = new ArrayList<>(passedOn);
    computed.forEach(
        (name, value) ->
            columns.add(
                new Alias(
                    value,
                    name,
                    NamedExpression.newExprId(),
                    Scala.seqOf(table),
                    Scala.none(),
                    Scala.emptySeq())));
    return new Aggregate(Scala.seq(keys), Plans.named(columns), rows, Scala.none());
  }

  private Expression column(Expression value, String name) {
    if (isInputColumn(value)) {
      passedOn.add(value);
      return value;
    }
    return references.computeIfAbsent(
        value,
        absent -> {
          String unique = name.toLowerCase(Locale.ROOT);
          for (int suffix = computed.size(); computed.containsKey(unique); suffix++) {
            unique = name.toLowerCase(Locale.ROOT) + "_" + suffix;
          }
          computed.put(unique, value);
          return Expressions.column(table, unique);
        });
  }

  /** A name with no table is an alias of the select list, which the aggregate cannot see. */
  private boolean staysAbove(Expression part) {
    return part instanceof WindowExpression
        || part instanceof SubqueryExpression
        || (part instanceof UnresolvedAttribute column && column.nameParts().size() == 1);
  }

  /**
   * Whether the part means nothing outside the expression that gives its variables their values.
   */
  private static boolean needsVariable(Expression part) {
    if (part instanceof LambdaFunction || part instanceof NamedLambdaVariable) {
      return true;
    }
    return !(part instanceof HigherOrderFunction) && part.children().exists(Groups::needsVariable);
  }

  private boolean isAggregate(Expression part) {
    return part instanceof UnresolvedFunction call
        && functions.kind(call.nameParts().last()) == FunctionKind.AGGREGATE;
  }

  private boolean isInputColumn(Expression part) {
    return part instanceof UnresolvedAttribute
        && input.entries().stream().anyMatch(entry -> entry.value().equals(part));
  }

  private static boolean contains(Expression value, Predicate<Expression> test) {
    return value.exists(test::test);
  }
}
