package dev.skep.gateway.metadata;

import static java.util.Objects.requireNonNull;

import dev.skep.api.type.HiveType;
import java.sql.Types;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.jspecify.annotations.Nullable;

/** Hive's kinds of type as JDBC and Thrift name them, in the order in which Hive lists them. */
public enum JdbcType {
  VOID(Types.NULL, TTypeId.NULL_TYPE),
  BOOLEAN(Types.BOOLEAN, TTypeId.BOOLEAN_TYPE),
  TINYINT(Types.TINYINT, TTypeId.TINYINT_TYPE),
  SMALLINT(Types.SMALLINT, TTypeId.SMALLINT_TYPE),
  INT(Types.INTEGER, TTypeId.INT_TYPE),
  BIGINT(Types.BIGINT, TTypeId.BIGINT_TYPE),
  FLOAT(Types.FLOAT, TTypeId.FLOAT_TYPE),
  DOUBLE(Types.DOUBLE, TTypeId.DOUBLE_TYPE),
  STRING(Types.VARCHAR, TTypeId.STRING_TYPE),
  CHAR(Types.CHAR, TTypeId.CHAR_TYPE),
  VARCHAR(Types.VARCHAR, TTypeId.VARCHAR_TYPE),
  DATE(Types.DATE, TTypeId.DATE_TYPE),
  TIMESTAMP(Types.TIMESTAMP, TTypeId.TIMESTAMP_TYPE),
  TIMESTAMP_LOCAL_ZONE(Types.OTHER, TTypeId.TIMESTAMPLOCALTZ_TYPE),
  INTERVAL_YEAR_MONTH(Types.OTHER, TTypeId.INTERVAL_YEAR_MONTH_TYPE),
  INTERVAL_DAY_TIME(Types.OTHER, TTypeId.INTERVAL_DAY_TIME_TYPE),
  BINARY(Types.BINARY, TTypeId.BINARY_TYPE),
  DECIMAL(Types.DECIMAL, TTypeId.DECIMAL_TYPE),
  ARRAY(Types.ARRAY, TTypeId.ARRAY_TYPE),
  MAP(Types.JAVA_OBJECT, TTypeId.MAP_TYPE),
  STRUCT(Types.STRUCT, TTypeId.STRUCT_TYPE),
  UNIONTYPE(Types.OTHER, TTypeId.UNION_TYPE),
  USER_DEFINED(Types.OTHER, TTypeId.USER_DEFINED_TYPE);

  private static final Map<Class<? extends HiveType>, JdbcType> WITH_PARAMETERS =
      Map.of(
          HiveType.DecimalOf.class,
          DECIMAL,
          HiveType.CharOf.class,
          CHAR,
          HiveType.VarcharOf.class,
          VARCHAR,
          HiveType.ArrayOf.class,
          ARRAY,
          HiveType.MapOf.class,
          MAP,
          HiveType.StructOf.class,
          STRUCT,
          HiveType.UnionOf.class,
          UNIONTYPE);

  private final int code;
  private final TTypeId thriftId;

  JdbcType(int code, TTypeId thriftId) {
    this.code = code;
    this.thriftId = thriftId;
  }

  public static JdbcType of(HiveType type) {
    return type instanceof HiveType.Primitive primitive
        ? valueOf(primitive.name())
        : requireNonNull(WITH_PARAMETERS.get(type.getClass()));
  }

  /** JDBC's COLUMN_SIZE: digits for a number, characters for anything else that has a size. */
  public static @Nullable Integer columnSize(HiveType type) {
    JdbcType kind = of(type);
    return switch (kind) {
      case DECIMAL -> ((HiveType.DecimalOf) type).precision();
      case CHAR -> ((HiveType.CharOf) type).length();
      case VARCHAR -> ((HiveType.VarcharOf) type).length();
      case STRING, BINARY -> Integer.MAX_VALUE;
      case DATE -> 10;
      case TIMESTAMP -> 29;
      case TIMESTAMP_LOCAL_ZONE -> 31;
      default -> kind.maxPrecision();
    };
  }

  static @Nullable Integer decimalDigits(HiveType type) {
    JdbcType kind = of(type);
    return switch (kind) {
      case DECIMAL -> ((HiveType.DecimalOf) type).scale();
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> 0;
      case FLOAT, DOUBLE -> kind.maxPrecision();
      case TIMESTAMP -> 9;
      default -> null;
    };
  }

  public TTypeId thriftId() {
    return thriftId;
  }

  int code() {
    return code;
  }

  String sqlName() {
    return this == TIMESTAMP_LOCAL_ZONE ? "TIMESTAMP WITH LOCAL TIME ZONE" : name();
  }

  boolean isComplex() {
    return compareTo(ARRAY) >= 0;
  }

  /** Null for what is not a number. */
  @Nullable Integer maxPrecision() {
    return switch (this) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      case FLOAT -> 7;
      case DOUBLE -> 15;
      case DECIMAL -> HiveType.DecimalOf.MAX_PRECISION;
      default -> null;
    };
  }

  @Nullable Integer radix() {
    return maxPrecision() == null ? null : 10;
  }
}
