package dev.skep.compiler.translate;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.error.ErrorCode;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.query.Positions;
import dev.skep.compiler.query.tree.WindowClause;
import dev.skep.compiler.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FrameType;
import org.apache.spark.sql.catalyst.expressions.RangeFrame$;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.UnspecifiedFrame$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.jspecify.annotations.Nullable;

/** Builds window expressions by Hive's rules, which are looser than Spark's. */
final class Windows {
  /** These take a frame although they are not aggregates. The other window functions ignore one. */
  private static final Set<String> FRAMED = Set.of("first_value", "last_value");

  private Windows() {}

  /** Fills in what a window leaves to the named window that it is based on. */
  static WindowClause complete(WindowClause window, Map<String, WindowClause> named) {
    Token baseName = window.base();
    if (baseName == null) {
      return window;
    }
    Map<String, WindowClause> others = new HashMap<>(named);
    WindowClause definition = others.remove(baseName.value().toLowerCase(Locale.ROOT));
    if (definition == null) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          baseName,
          "Window '" + baseName.value() + "' is not defined");
    }
    WindowClause base = complete(definition, others);
    return new WindowClause(
        null,
        window.partitionBy().isEmpty() ? base.partitionBy() : window.partitionBy(),
        window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
        window.frame() == null ? base.frame() : window.frame());
  }

  static Expression over(
      Expression function,
      String name,
      FunctionKind kind,
      List<Expression> partitionBy,
      List<SortOrder> orderBy,
      WindowClause.@Nullable Frame frame) {
    boolean framed = kind != FunctionKind.WINDOW || FRAMED.contains(name);
    // With no ORDER BY, all the rows of a partition are peers.
    boolean needsOrder = orderBy.isEmpty() && (!framed || frame != null);
    List<SortOrder> order =
        needsOrder ? List.of(Expressions.ascending(Expressions.literal(0))) : orderBy;
    return new WindowExpression(
        function,
        new WindowSpecDefinition(
            seq(partitionBy),
            seq(order),
            framed && frame != null ? frame(frame) : UnspecifiedFrame$.MODULE$));
  }

  private static WindowFrame frame(WindowClause.Frame frame) {
    FrameType unit =
        frame.unit() == WindowClause.Unit.ROWS ? RowFrame$.MODULE$ : RangeFrame$.MODULE$;
    return new SpecifiedWindowFrame(
        unit,
        bound(frame.start(), UnboundedPreceding$.MODULE$),
        bound(frame.end(), UnboundedFollowing$.MODULE$));
  }

  private static Expression bound(@Nullable Integer offset, Expression unbounded) {
    if (offset == null) {
      return unbounded;
    }
    return offset == 0 ? CurrentRow$.MODULE$ : Expressions.literal(offset);
  }
}
