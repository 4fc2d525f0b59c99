package dev.skep.compiler.function.runtime;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;

/**
 * The pattern of {@code matchpath}: symbols joined by dots, each of which stands for one row, or
 * with {@code +} or {@code *} for a run of rows. As in Hive, a run takes all the rows that it can
 * and gives none back to the next symbol.
 */
public record PathPattern(List<Step> steps) implements Serializable {
  private static final int ROW_FIELDS = 3;

  /** A symbol, by its index, and the least and the greatest number of rows that it takes. */
  record Step(int symbol, int least, int most) implements Serializable {}

  public static PathPattern parse(String pattern, List<String> symbols) {
    List<String> names = symbols.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    return new PathPattern(
        Arrays.stream(pattern.split("\\.", -1)).map(part -> step(part, names)).toList());
  }

  private static Step step(String text, List<String> names) {
    boolean repeats = text.endsWith("*") || text.endsWith("+");
    String name = repeats ? text.substring(0, text.length() - 1) : text;
    int symbol = names.lastIndexOf(name.toLowerCase(Locale.ROOT));
    if (symbol < 0) {
      throw new SkepException(ErrorCode.INVALID_STATEMENT, "Unknown Symbol " + name);
    }
    return new Step(symbol, text.endsWith("*") ? 0 : 1, repeats ? Integer.MAX_VALUE : 1);
  }

  /** Puts each row at the position that its first field gives. Generated code calls this. */
  public static ArrayData inOrder(ArrayData rows) {
    Object[] ordered = new Object[rows.numElements()];
    for (int index = 0; index < ordered.length; index++) {
      InternalRow row = rows.getStruct(index, ROW_FIELDS);
      ordered[row.getInt(0) - 1] = row;
    }
    return new GenericArrayData(ordered);
  }

  /** Returns the start, from 1, and the length of each match. Generated code calls this. */
  public ArrayData matches(ArrayData rows) {
    List<InternalRow> matches = new ArrayList<>();
    for (int start = 0; start < rows.numElements(); start++) {
      CurrentStatement.checkpoint();
      OptionalInt end = end(rows, start);
      if (end.isPresent()) {
        // A path has its first row even if every symbol is optional and none takes it.
        matches.add(
            new GenericInternalRow(new Object[] {start + 1, Math.max(1, end.getAsInt() - start)}));
      }
    }
    return new GenericArrayData(matches.toArray());
  }

  private OptionalInt end(ArrayData rows, int start) {
    int next = start;
    for (Step step : steps) {
      int first = next;
      while (next - first < step.most()
          && next < rows.numElements()
          && holds(rows, next, step.symbol())) {
        next++;
      }
      if (next - first < step.least()) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(next);
  }

  private static boolean holds(ArrayData rows, int row, int symbol) {
    ArrayData conditions = rows.getStruct(row, ROW_FIELDS).getArray(1);
    return !conditions.isNullAt(symbol) && conditions.getBoolean(symbol);
  }
}
