package dev.skep.exec.mr.plan;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.join.JoinSide;
import dev.skep.exec.mr.operator.JoinRule;
import dev.skep.warehouse.format.interop.Scala;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.planning.ExtractEquiJoinKeys;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.LeftSingle$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import scala.Option;

/** A join, as keys to match and a condition to test, seen from the side that is streamed. */
record JoinParts(
    Join join, List<Expression> leftKeys, List<Expression> rightKeys, Expression condition) {
  /** A join without equalities has no keys, so every row meets every other. */
  static JoinParts of(Join join) {
    return Scala.optional(ExtractEquiJoinKeys.unapply(join))
        .map(
            parts ->
                new JoinParts(
                    join,
                    Shuffles.normalized(list(parts._2())),
                    Shuffles.normalized(list(parts._3())),
                    orTrue(parts._4())))
        .orElseGet(() -> new JoinParts(join, List.of(), List.of(), orTrue(join.condition())));
  }

  private static Expression orTrue(Option<Expression> condition) {
    return Scala.optional(condition).orElse(Literal.TrueLiteral());
  }

  List<Expression> keys(JoinSide side) {
    return side == JoinSide.LEFT ? leftKeys : rightKeys;
  }

  JoinRule.Kind kind(JoinSide streamed) {
    JoinType type = join.joinType();
    if (type.equals(LeftSemi$.MODULE$)) {
      return JoinRule.Kind.SEMI;
    } else if (type.equals(LeftAnti$.MODULE$)) {
      return JoinRule.Kind.ANTI;
    } else if (type.equals(LeftSingle$.MODULE$)) {
      return JoinRule.Kind.SINGLE;
    } else if (type instanceof ExistenceJoin) {
      return JoinRule.Kind.EXISTENCE;
    }
    return streamed.keepsUnmatched(join) ? JoinRule.Kind.OUTER : JoinRule.Kind.INNER;
  }

  /** The joins that stand for subqueries decide about one left row at a time. */
  boolean mustStreamLeft() {
    return !EnumSet.of(JoinRule.Kind.INNER, JoinRule.Kind.OUTER).contains(kind(JoinSide.LEFT));
  }

  JoinRule rule(JoinSide side, Flow streamed) {
    return new JoinRule(
        kind(side),
        streamed.named(pair(side, streamed)).bind(condition),
        Plans.output(side.other().of(join)).size());
  }

  /** The columns of the rows that the rule gives. */
  List<Attribute> columns(JoinSide side, Flow streamed) {
    return switch (kind(side)) {
      case INNER, OUTER, SINGLE -> pair(side, streamed);
      case SEMI, ANTI -> streamed.columns();
      case EXISTENCE ->
          Stream.concat(
                  streamed.columns().stream(),
                  Stream.of(((ExistenceJoin) join.joinType()).exists()))
              .toList();
    };
  }

  private List<Attribute> pair(JoinSide side, Flow streamed) {
    return Stream.concat(streamed.columns().stream(), Plans.output(side.other().of(join)).stream())
        .toList();
  }
}
