package dev.skep.benchmarks.answer;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One result row. Exact numbers are {@link BigDecimal}s, approximate ones {@link Double}s, and the
 * rest is text.
 */
public record Row(List<@Nullable Object> values) {
  /** Hive and Spark cut decimal quotients at different scales, but both keep six digits. */
  private static final BigDecimal ABSOLUTE_TOLERANCE = new BigDecimal("1e-6");

  /** Floating-point sums depend on the order in which tasks finish. */
  private static final double RELATIVE_TOLERANCE = 1e-9;

  boolean matches(Row other) {
    return values.size() == other.values.size()
        && IntStream.range(0, values.size()).allMatch(column -> matchesAt(column, other));
  }

  boolean matchesAt(int column, Row other) {
    Object left = values.get(column);
    Object right = other.values.get(column);
    if (Objects.equals(left, right)) {
      return true;
    }
    if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
      return a.subtract(b).abs().compareTo(ABSOLUTE_TOLERANCE) <= 0;
    }
    return left instanceof Number a
        && right instanceof Number b
        && near(a.doubleValue(), b.doubleValue());
  }

  private static boolean near(double a, double b) {
    double tolerance =
        Math.max(
            ABSOLUTE_TOLERANCE.doubleValue(),
            RELATIVE_TOLERANCE * Math.max(Math.abs(a), Math.abs(b)));
    return Double.isFinite(a - b) && Math.abs(a - b) <= tolerance;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
