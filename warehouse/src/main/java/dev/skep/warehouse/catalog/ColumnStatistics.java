package dev.skep.warehouse.catalog;

import dev.skep.api.type.Column;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What ANALYZE found in one column. The column's type decides the kind of summary. */
public record ColumnStatistics(Column column, long nulls, Summary summary) implements Serializable {
  /** The figures that a family of types has. Bounds are null for a column with no values. */
  public sealed interface Summary extends Serializable {}

  /** For BOOLEAN. */
  public record Booleans(long trues, long falses) implements Summary {}

  /** For TINYINT to BIGINT, and for TIMESTAMP as seconds since 1970. */
  public record Integers(@Nullable Long min, @Nullable Long max, long distinct)
      implements Summary {}

  /** For FLOAT and DOUBLE. */
  public record Doubles(@Nullable Double min, @Nullable Double max, long distinct)
      implements Summary {}

  /** For DECIMAL. */
  public record Decimals(@Nullable BigDecimal min, @Nullable BigDecimal max, long distinct)
      implements Summary {}

  /** For DATE. */
  public record Dates(@Nullable LocalDate min, @Nullable LocalDate max, long distinct)
      implements Summary {}

  /** For STRING, CHAR and VARCHAR. */
  public record Strings(long maxLength, double averageLength, long distinct) implements Summary {}

  /** For BINARY. */
  public record Binaries(long maxLength, double averageLength) implements Summary {}
}
