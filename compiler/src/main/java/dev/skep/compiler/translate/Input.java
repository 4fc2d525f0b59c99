package dev.skep.compiler.translate;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedSubqueryColumnAliases;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * A translated FROM clause, or part of one: its plan, and the names by which the query can refer to
 * its columns.
 */
record Input(LogicalPlan plan, List<ColumnScope.Entry> columns) {
  /** Whether these are a table's own rows, not those of a view, a subquery or a join. */
  boolean isTable() {
    return plan instanceof SubqueryAlias aliased && aliased.child() instanceof LogicalRelation;
  }

  /** The columns that {@code *} stands for. */
  List<ColumnScope.Entry> starColumns() {
    return columns.stream().filter(column -> column.visibility().inStar).toList();
  }

  /** Lets the columns be named with their table's database. */
  Input inDatabase(String database) {
    return new Input(plan, columns.stream().map(column -> column.inDatabase(database)).toList());
  }

  /** A query under an alias, with its own column names unless others are given. */
  static Input of(Relation query, String alias, List<String> givenNames) {
    if (givenNames.size() > query.names().size()) {
      throw new SkepException(
          ErrorCode.TOO_MANY_COLUMN_LABELS,
          "WITH-clause query %s returns %d columns, but %d labels were specified."
              .formatted(alias, query.names().size(), givenNames.size()));
    }
    List<String> names = new ArrayList<>(givenNames);
    names.addAll(query.names().subList(givenNames.size(), query.names().size()));
    List<String> distinct = Relation.distinct(names);
    List<ColumnScope.Entry> columns = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      columns.add(
          new ColumnScope.Entry(
              alias,
              names.get(index),
              Expressions.column(alias, distinct.get(index)),
              ColumnScope.Visibility.NORMAL));
    }
    LogicalPlan renamed =
        distinct.equals(query.names())
            ? query.plan()
            : new UnresolvedSubqueryColumnAliases(seq(distinct), query.plan());
    return new Input(Plans.aliased(alias, renamed), columns);
  }
}
