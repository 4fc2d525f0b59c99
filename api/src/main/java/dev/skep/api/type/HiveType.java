package dev.skep.api.type;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;

/** A Hive data type. {@code toString} gives the spelling that the metastore and DESCRIBE use. */
public sealed interface HiveType extends Serializable {
  /** How deep arrays, maps and structs may nest. */
  int MAX_DEPTH = 100;

  /**
   * Reads the metastore's spelling of a type.
   *
   * @throws IllegalArgumentException if the text is not a type
   */
  static HiveType parse(String text) {
    return new TypeTextParser(text).parseWhole();
  }

  /** The types that take no parameter. */
  enum Primitive implements HiveType {
    VOID("void"),
    BOOLEAN("boolean"),
    TINYINT("tinyint"),
    SMALLINT("smallint"),
    INT("int"),
    BIGINT("bigint"),
    FLOAT("float"),
    DOUBLE("double"),
    STRING("string"),
    BINARY("binary"),
    DATE("date"),
    TIMESTAMP("timestamp"),
    TIMESTAMP_LOCAL_ZONE("timestamp with local time zone"),
    INTERVAL_YEAR_MONTH("interval_year_month"),
    INTERVAL_DAY_TIME("interval_day_time");

    private final String spelling;

    Primitive(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** DECIMAL(precision, scale). */
  record DecimalOf(int precision, int scale) implements HiveType {
    public static final int MAX_PRECISION = 38;
    public static final DecimalOf DEFAULT = new DecimalOf(10, 0);

    public DecimalOf {
      requireRange("Decimal precision", precision, 1, MAX_PRECISION);
      requireRange("Decimal scale", scale, 0, precision);
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** CHAR(length): cut or padded with spaces to exactly that many characters. */
  record CharOf(int length) implements HiveType {
    public CharOf {
      requireRange("Char length", length, 1, 255);
    }

    @Override
    public String toString() {
      return "char(" + length + ")";
    }
  }

  /** VARCHAR(length): cut to at most that many characters. */
  record VarcharOf(int length) implements HiveType {
    public VarcharOf {
      requireRange("Varchar length", length, 1, 65535);
    }

    @Override
    public String toString() {
      return "varchar(" + length + ")";
    }
  }

  /** ARRAY. */
  record ArrayOf(HiveType element) implements HiveType {
    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /** MAP. */
  record MapOf(HiveType key, HiveType value) implements HiveType {
    @Override
    public String toString() {
      return "map<" + key + "," + value + ">";
    }
  }

  /** STRUCT. */
  record StructOf(List<Column> fields) implements HiveType {
    public StructOf {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      return fields.stream()
          .map(field -> field.name() + ":" + field.type())
          .collect(joining(",", "struct<", ">"));
    }
  }

  /** UNIONTYPE. */
  record UnionOf(List<HiveType> alternatives) implements HiveType {
    public UnionOf {
      alternatives = List.copyOf(alternatives);
    }

    @Override
    public String toString() {
      return alternatives.stream().map(HiveType::toString).collect(joining(",", "uniontype<", ">"));
    }
  }

  private static void requireRange(String what, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "%s %d out of allowed range [%d, %d]".formatted(what, value, min, max));
    }
  }
}
