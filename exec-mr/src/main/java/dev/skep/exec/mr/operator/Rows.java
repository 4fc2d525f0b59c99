package dev.skep.exec.mr.operator;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are pulled one at a time. Whatever lies behind them is closed by their {@link Task}.
 */
@FunctionalInterface
public interface Rows {
  Rows NONE = () -> null;

  /** The next row, which lasts until the next call; or null, at the end and ever after. */
  @Nullable InternalRow next();

  static Rows of(Iterator<? extends InternalRow> rows) {
    return () -> rows.hasNext() ? rows.next() : null;
  }

  /**
   * The rows of each part in turn. A part is asked for when the last is used up; null ends them.
   */
  static Rows concatenated(Supplier<@Nullable Rows> parts) {
    return new Rows() {
      private @Nullable Rows current = NONE;

      @Override
      public @Nullable InternalRow next() {
        while (current != null) {
          InternalRow row = current.next();
          if (row != null) {
            return row;
          }
          current = parts.get();
        }
        return null;
      }
    };
  }

  /** These rows, then those that are made when these have ended. */
  default Rows followedBy(Supplier<Rows> rest) {
    Iterator<Supplier<Rows>> parts = List.of(() -> this, rest).iterator();
    return concatenated(() -> parts.hasNext() ? parts.next().get() : null);
  }

  default Rows map(UnaryOperator<InternalRow> function) {
    return () -> {
      InternalRow row = next();
      return row == null ? null : function.apply(row);
    };
  }

  default Rows flatMap(Function<InternalRow, Rows> function) {
    return concatenated(
        () -> {
          InternalRow row = next();
          return row == null ? null : function.apply(row);
        });
  }

  default void forEach(Consumer<InternalRow> action) {
    for (InternalRow row = next(); row != null; row = next()) {
      action.accept(row);
    }
  }
}
