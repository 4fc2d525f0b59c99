package dev.skep.backend.fetch;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.GeneratedCode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedProjection;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import scala.collection.immutable.Seq;

/** Catalyst's two ways of evaluating expressions over a row. */
enum Evaluators {
  INTERPRETED,
  GENERATED;

  UnaryOperator<InternalRow> projection(List<Expression> columns, List<Attribute> input) {
    Seq<Expression> bound =
        seq(columns.stream().map(column -> Expressions.bind(column, input)).toList());
    var projection =
        generates(columns) ? UnsafeProjection.create(bound) : new InterpretedProjection(bound);
    projection.initialize(0);
    return projection::apply;
  }

  BasePredicate predicate(Expression condition, List<Attribute> input) {
    Expression bound = Expressions.bind(condition, input);
    BasePredicate predicate =
        generates(List.of(bound)) ? Predicate.create(bound) : Predicate.createInterpreted(bound);
    predicate.initialize(0);
    return predicate;
  }

  private boolean generates(List<Expression> expressions) {
    return this == GENERATED && GeneratedCode.suits(expressions);
  }
}
