package dev.skep.compiler.join;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.planning.ExtractEquiJoinKeys;
import org.apache.spark.sql.catalyst.plans.logical.Join;

/** A join's pairs of keys, in the order in which Spark's join operators take them. */
public record EquiJoin(Join join, List<Expression> leftKeys, List<Expression> rightKeys) {
  public static Optional<EquiJoin> of(Join join) {
    return Scala.optional(ExtractEquiJoinKeys.unapply(join))
        .map(parts -> new EquiJoin(join, list(parts._2()), list(parts._3())));
  }

  public List<Expression> keys(JoinSide side) {
    return side == JoinSide.LEFT ? leftKeys : rightKeys;
  }
}
