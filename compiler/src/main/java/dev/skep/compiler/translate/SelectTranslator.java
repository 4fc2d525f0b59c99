package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.sql.tree.query.Query;
import dev.skep.sql.tree.query.Source;
import dev.skep.sql.tree.query.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.jspecify.annotations.Nullable;

/** Translates one query block, in the order in which its clauses take effect. */
final class SelectTranslator {
  private final Environment environment;
  private final Query.Select select;
  private final ColumnScope inputScope;
  private final @Nullable Groups groups;

  /** The columns as the clauses after grouping name them. */
  private final ColumnScope scope;

  private final SelectList selected;

  /** The plan is built last, since ORDER BY may give the grouping more to compute. */
  private final Supplier<LogicalPlan> projected;

  SelectTranslator(Environment environment, Query.Select select) {
    this.environment = environment;
    this.select = select;
    Source from = select.from();
    Input input =
        from == null
            ? new Input(new OneRowRelation(), List.of())
            : new SourceTranslator(
                    environment, JoinHints.of(select.hint(), environment.translation()))
                .translate(from);
    inputScope = new ColumnScope(input.columns(), environment.outer());
    List<ColumnScope.Entry> keyColumns = keyColumns();
    scope = keyColumns.isEmpty() ? inputScope : inputScope.preferring(keyColumns);
    groups = isGrouped() ? new Groups(environment.translation(), inputScope, keyColumns) : null;
    Term where = select.where();
    LogicalPlan rows =
        where == null
            ? input.plan()
            : new Filter(
                Casts.asCondition(new TermTranslator(environment, inputScope).translate(where)),
                input.plan());

    if (select.items().get(0).term() instanceof Term.Call call
        && isKind(call, FunctionKind.TABLE)) {
      if (select.items().size() > 1) {
        throw select
            .items()
            .get(1)
            .term()
            .at()
            .error(
                ErrorCode.INVALID_STATEMENT,
                "Only a single expression in the SELECT clause is supported with UDTF's");
      }
      Input generated = generated(call, rows);
      selected =
          new SelectList(
              generated.columns().stream()
                  .map(column -> new SelectList.Entry(column.value(), column.name(), column.name()))
                  .toList());
      projected = () -> Plans.project(selected.values(), generated.plan());
    } else {
      selected =
          SelectList.of(
              select,
              afterGrouping(name -> Optional.empty()),
              scope,
              environment,
              input.isTable() && groups == null
                  ? SelectList.CastNames.OF_COLUMN
                  : SelectList.CastNames.NUMBERED);
      projected = () -> qualified(rows);
    }
  }

  Relation relation() {
    return selected.relation(select.distinct() ? new Distinct(projected.get()) : projected.get());
  }

  /**
   * Adds ORDER BY, SORT BY and the like. In these clauses, an alias of the select list takes
   * precedence over an input column of the same name.
   */
  Relation ordered(Query.Ordered clauses) {
    TermTranslator terms =
        afterGrouping(
            name -> {
              boolean qualified =
                  name.path().size() > 1
                      && scope.find(name).filter(match -> match.parts() > 1).isPresent();
              return qualified ? Optional.empty() : selected.sortKey(name.part(0));
            });
    UnaryOperator<Expression> afterGroups = UnaryOperator.identity();
    if (groups != null && !select.distinct()) {
      GroupKeys grouping = groupKeys(selected);
      clauses
          .orderBy()
          .forEach(
              item -> grouping.requireGrouped(item.key(), ErrorCode.INVALID_TABLE_ALIAS_OR_COLUMN));
      afterGroups = groups::above;
    }
    UnaryOperator<LogicalPlan> ordering =
        new OrderAndLimit(environment, terms, selected.values(), afterGroups).translate(clauses);
    return selected.relation(ordering.apply(relation().plan()));
  }

  private TermTranslator afterGrouping(Function<Term.Name, Optional<Expression>> selectedNames) {
    return new TermTranslator(
        environment,
        scope,
        new TermTranslator.Aggregation(select.windows(), selectedNames, groups));
  }

  private GroupKeys groupKeys(SelectList list) {
    return new GroupKeys(environment, scope, list, select.groupBy());
  }

  /** The input's columns that are keys of GROUP BY as they are. */
  private List<ColumnScope.Entry> keyColumns() {
    Query.Grouping groupBy = select.groupBy();
    if (groupBy == null) {
      return List.of();
    }
    ColumnScope own = new ColumnScope(inputScope.entries(), null);
    return Stream.concat(groupBy.keys().stream(), groupBy.sets().stream().flatMap(List::stream))
        .flatMap(
            key ->
                key instanceof Term.Name name
                    ? own.find(name).filter(match -> match.parts() == name.path().size()).stream()
                    : Stream.empty())
        .map(ColumnScope.Match::entry)
        .toList();
  }

  /**
   * Translates HAVING or QUALIFY. In these clauses, an input column takes precedence over an alias
   * of the select list, unless grouping has removed the column.
   */
  private Expression conditionOnGroups(
      Term condition, SelectList list, Predicate<Term.Name> removed) {
    return Casts.asCondition(
        afterGrouping(
                name ->
                    scope.find(name).isPresent() && !removed.test(name)
                        ? Optional.empty()
                        : list.find(name.part(0)).map(SelectList.Entry::value))
            .translate(condition));
  }

  private LogicalPlan qualified(LogicalPlan rows) {
    Term qualify = select.qualify();
    if (qualify == null) {
      return computed(selected, selected, rows);
    }
    List<Expression> conditionFirst =
        new ArrayList<>(List.of(conditionOnGroups(qualify, selected, name -> false)));
    conditionFirst.addAll(selected.values());
    Input computed = numbered(conditionFirst, selected, rows);
    List<Expression> results = new ArrayList<>();
    for (int index = 0; index < selected.entries().size(); index++) {
      results.add(
          Expressions.alias(
              computed.columns().get(index + 1).value(), selected.names().get(index)));
    }
    return Plans.project(results, new Filter(computed.columns().get(0).value(), computed.plan()));
  }

  private Input generated(Term.Call call, LogicalPlan rows) {
    List<String> names =
        select.items().get(0).aliases().stream()
            .map(alias -> alias.value().toLowerCase(Locale.ROOT))
            .toList();
    List<Expression> arguments =
        new ArrayList<>(afterGrouping(name -> Optional.empty()).translate(call.arguments()));
    LogicalPlan input = rows;
    if (select.groupBy() != null || containsAggregate(call)) {
      Input grouped = numbered(arguments, new SelectList(List.of()), rows);
      input = grouped.plan();
      for (int index = 0; index < arguments.size(); index++) {
        if (!(arguments.get(index) instanceof Literal)) {
          arguments.set(index, grouped.columns().get(index).value());
        }
      }
    }
    return Generators.generate(
        environment,
        call,
        arguments,
        new Generators.Output(environment.translation().nextSourceName(), names, false),
        input);
  }

  /**
   * Computes values with the query's grouping, as the select list would, and gives them generated
   * names.
   */
  private Input numbered(List<Expression> values, SelectList list, LogicalPlan rows) {
    String table = environment.translation().nextSourceName();
    List<SelectList.Entry> items = new ArrayList<>();
    List<ColumnScope.Entry> columns = new ArrayList<>();
    for (Expression value : values) {
      String name = table + "_" + items.size();
      items.add(new SelectList.Entry(value, name, name));
      columns.add(
          new ColumnScope.Entry(
              table, name, Expressions.column(name), ColumnScope.Visibility.NORMAL));
    }
    return new Input(computed(new SelectList(items), list, rows), columns);
  }

  private boolean isGrouped() {
    return select.groupBy() != null
        || select.having() != null
        || select.items().stream().anyMatch(item -> containsAggregate(item.term()));
  }

  /**
   * Computes the items, after GROUP BY and HAVING if there are any.
   *
   * @param list has the positions and the aliases that those clauses may use
   */
  private LogicalPlan computed(SelectList items, SelectList list, LogicalPlan rows) {
    if (groups == null) {
      return Plans.project(items.named(), rows);
    }
    GroupKeys grouping = groupKeys(list);
    List<Expression> columns =
        items.entries().stream().map(item -> groups.above(item).named()).toList();
    Term having = select.having();
    if (having == null) {
      return Plans.project(columns, groups.plan(grouping.keys(), rows));
    }
    grouping.requireGrouped(having, ErrorCode.NOT_IN_GROUP_BY);
    Expression condition = groups.above(conditionOnGroups(having, list, grouping::isUngrouped));
    return Plans.project(columns, new Filter(condition, groups.plan(grouping.keys(), rows)));
  }

  private boolean containsAggregate(Term term) {
    return (term instanceof Term.Call call && isKind(call, FunctionKind.AGGREGATE))
        || term.parts().stream().anyMatch(this::containsAggregate);
  }

  private boolean isKind(Term.Call call, FunctionKind kind) {
    return environment.translation().functions().kind(call.name()) == kind;
  }
}
