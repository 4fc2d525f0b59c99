package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.PlanMemory;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.function.CommonColumns;
import dev.skep.compiler.script.ScriptPlans;
import dev.skep.compiler.strict.StrictChecks;
import dev.skep.sql.lexer.Token;
import dev.skep.sql.tree.query.Query;
import dev.skep.sql.tree.query.SortItem;
import dev.skep.sql.tree.query.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** Translates a query of any form. */
public final class QueryTranslator {
  private final Environment environment;

  public QueryTranslator(Environment environment) {
    this.environment = environment;
  }

  /** Translates the query whose rows a statement returns or writes. */
  public Relation outermost(Query query) {
    new StrictChecks(environment.translation().session().settings()).checkOrdering(query);
    return whole(query);
  }

  /** Translates a query that is not part of another, within its statement's memory. */
  public Relation whole(Query query) {
    return PlanMemory.building(() -> translate(query));
  }

  public Relation translate(Query query) {
    if (query instanceof Query.With with) {
      return new QueryTranslator(environment.defining(with.definitions())).translate(with.body());
    } else if (query instanceof Query.Transform transform) {
      RestrictedCode.checkScript(environment);
      ScriptPlans script =
          new ScriptPlans(transform, environment.translation().session().settings());
      List<String> names = script.columns().stream().map(Column::name).toList();
      return new Relation(
          script.plan(
              environment.translation().analyzer().analyze(translate(transform.input()).plan())),
          names,
          names);
    } else if (query instanceof Query.Values values) {
      return values(values);
    } else if (query instanceof Query.SetOperation operation) {
      return setOperation(operation);
    } else if (query instanceof Query.Ordered ordered) {
      return ordered(ordered);
    }
    return new SelectTranslator(environment, (Query.Select) query).relation();
  }

  /** The value of an expression that names no column, as a literal. */
  public Literal constant(Term term) {
    return folded(
        new TermTranslator(environment, new ColumnScope(List.of(), null)).translate(term),
        term.at());
  }

  /** Computes an expression that reads no column. */
  public Literal folded(Expression expression, Token at) {
    Expression value = expression;
    if (!value.resolved()) {
      LogicalPlan analyzed =
          environment
              .translation()
              .analyzer()
              .analyze(
                  Plans.project(List.of(Expressions.alias(value, "value")), new OneRowRelation()));
      value = ((Alias) Plans.columns((Project) ReplaceExpressions.apply(analyzed)).get(0)).child();
    }
    if (!value.foldable()) {
      throw at.error(ErrorCode.INVALID_STATEMENT, "A constant is expected here");
    }
    return new Literal(value.eval(InternalRow.empty()), value.dataType());
  }

  private Relation values(Query.Values values) {
    TermTranslator terms = new TermTranslator(environment, new ColumnScope(List.of(), null));
    List<Query.Item> first = values.rows().get(0);
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Query.Item> row : values.rows()) {
      if (row.size() != first.size()) {
        throw row.get(0)
            .term()
            .at()
            .error(
                ErrorCode.INVALID_STATEMENT,
                "This row of VALUES has %d values, but the first has %d"
                    .formatted(row.size(), first.size()));
      }
      rows.add(row.stream().map(item -> terms.translate(item.term())).toList());
    }
    List<String> names =
        IntStream.range(0, first.size())
            .mapToObj(
                index ->
                    first.get(index).aliases().isEmpty()
                        ? "col" + (index + 1)
                        : first.get(index).aliases().get(0).value().toLowerCase(Locale.ROOT))
            .toList();
    return new Relation(
        SparkThread.at(values.at(), () -> CommonColumns.ofRows(names, rows)), names, names);
  }

  private Relation setOperation(Query.SetOperation operation) {
    List<Relation> operands = operation.operands().stream().map(this::translate).toList();
    List<String> names = operands.get(0).names();
    if (operands.stream().anyMatch(operand -> operand.names().size() != names.size())) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "Schema of both sides of "
              + operation.operator().name().toLowerCase(Locale.ROOT)
              + " should match.");
    }
    return new Relation(
        CommonColumns.ofSetOperation(
            operation.operator().name().toLowerCase(Locale.ROOT),
            operands.stream().map(Relation::plan).toList(),
            plans -> combined(operation, plans)),
        names,
        names);
  }

  private static LogicalPlan combined(Query.SetOperation operation, List<LogicalPlan> plans) {
    boolean all = operation.keepsDuplicates();
    return switch (operation.operator()) {
      case UNION -> all ? Plans.union(plans) : new Distinct(Plans.union(plans));
      case INTERSECT ->
          plans.stream().reduce((left, right) -> new Intersect(left, right, all)).orElseThrow();
      case EXCEPT ->
          plans.stream().reduce((left, right) -> new Except(left, right, all)).orElseThrow();
    };
  }

  /**
   * Translates a SELECT with its ORDER BY. Catalyst cannot sort by a window function, so such a key
   * is added to the select list and dropped after the sort.
   */
  private Relation ordered(Query.Select select, Query.Ordered clauses) {
    List<Term> windowed =
        select.distinct()
            ? List.of()
            : clauses.orderBy().stream()
                .map(SortItem::key)
                .filter(key -> SelectList.windowCount(key) > 0)
                .toList();
    Relation sorted =
        new SelectTranslator(environment, select.alsoSelecting(windowed)).ordered(clauses);
    if (windowed.isEmpty()) {
      return sorted;
    }
    int width = sorted.names().size() - windowed.size();
    Input all = Input.of(sorted, environment.translation().nextSourceName(), List.of());
    List<Expression> kept =
        all.columns().subList(0, width).stream()
            .<Expression>map(column -> Expressions.alias(column.value(), column.name()))
            .toList();
    return new Relation(
        Plans.project(kept, all.plan()),
        sorted.names().subList(0, width),
        sorted.labels().subList(0, width));
  }

  private Relation ordered(Query.Ordered ordered) {
    if (ordered.query() instanceof Query.Select select) {
      return ordered(select, ordered);
    }
    Relation relation = translate(ordered.query());
    String alias = environment.translation().nextSourceName();
    Input input = Input.of(relation, alias, List.of());
    TermTranslator terms = new TermTranslator(environment, new ColumnScope(input.columns(), null));
    List<Expression> columns = input.columns().stream().map(ColumnScope.Entry::value).toList();
    return relation.withPlan(
        new OrderAndLimit(environment, terms, columns, UnaryOperator.identity())
            .translate(ordered)
            .apply(input.plan()));
  }
}
