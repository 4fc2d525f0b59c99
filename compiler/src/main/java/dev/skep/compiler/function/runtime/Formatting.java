package dev.skep.compiler.function.runtime;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** {@code printf} of values that have the given types. */
public record Formatting(StructType types) implements Serializable {
  /** The most that a number takes: all the digits of the largest double, in groups. */
  private static final int LONGEST_NUMBER = 512;

  /** Returns an upper bound of the result's length: the format's, its widths and its values. */
  public long size(UTF8String format, InternalRow row) {
    long size = format.numBytes();
    long specifiers = 0;
    long number = 0;
    boolean inSpecifier = false;
    boolean repeatsValues = false;
    for (int at = 0; at < format.numBytes(); at++) {
      char next = (char) format.getByte(at);
      if (!inSpecifier) {
        inSpecifier = next == '%';
      } else if (next >= '0' && next <= '9') {
        number = Math.min(Integer.MAX_VALUE, number * 10 + next - '0');
      } else {
        size += number;
        number = 0;
        repeatsValues |= next == '$' || next == '<';
        inSpecifier = next != '%' && !Character.isLetter(next);
        specifiers += inSpecifier ? 0 : 1;
      }
    }
    return size
        + specifiers * LONGEST_NUMBER
        + new ValueSize(types).of(row) * (repeatsValues ? specifiers : 1);
  }

  public UTF8String print(UTF8String format, InternalRow row) {
    Object[] values =
        IntStream.range(0, types.size())
            .mapToObj(
                index -> row.isNullAt(index) ? null : row.get(index, types.apply(index).dataType()))
            .map(value -> value instanceof UTF8String ? value.toString() : value)
            .map(
                value ->
                    value instanceof byte[] bytes
                        ? HexFormat.ofDelimiter(" ").formatHex(bytes)
                        : value)
            .toArray();
    try {
      return UTF8String.fromString(String.format(Locale.US, format.toString(), values));
    } catch (IllegalFormatException e) {
      throw Arguments.refusal(
          "the values do not fit the format '" + format + "': " + e.getMessage(), e);
    }
  }
}
