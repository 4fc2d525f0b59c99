package dev.skep.api.error;

/** The vendor codes and SQLSTATEs that Hive gives, which scripts and clients test for. */
public enum ErrorCode {
  /** Text that the grammar does not accept. */
  SYNTAX(40000, "42000", "ParseException"),
  /** A well-formed statement that cannot be compiled, where Hive has no code of its own. */
  INVALID_STATEMENT(40000, "42000", "SemanticException"),
  /** A feature that Skep lacks. The message names it. */
  NOT_SUPPORTED(40000, "0A000", "SemanticException"),
  /** A value or key refused by {@code SET}, OpenSession or a statement's overlay. */
  INVALID_SETTING(1, "42000", ""),
  /** A failure while running, where Hive has no code of its own. */
  EXECUTION(40000, "08S01", "Execution Error."),
  /** A write passed its commit point but could not be finished; the next statement finishes it. */
  COMMIT_UNFINISHED(40000, "40003", "Execution Error."),
  CANCELLED(0, "01000", ""),
  TIMED_OUT(0, "HYT00", ""),
  /** A request that cannot be served as it stands, such as one with a dead handle. */
  REFUSED(0, "HY000", ""),
  /** A fault in Skep itself. */
  INTERNAL(40000, "HY000", "Internal error."),

  TABLE_NOT_FOUND(10001, "42S02", "SemanticException"),
  INVALID_COLUMN(10002),
  INVALID_TABLE_ALIAS_OR_COLUMN(10004),
  PARTITION_NOT_FOUND(10006),
  AMBIGUOUS_COLUMN(10007),
  AMBIGUOUS_TABLE_ALIAS(10008),
  INVALID_FUNCTION(10011),
  WRONG_ARGUMENTS(10014),
  ARGUMENT_COUNT(10015, "21000", "SemanticException"),
  ARGUMENT_TYPE(10016),
  NOT_IN_GROUP_BY(10025),
  INVALID_NUMBER(10029),
  NOT_A_COLLECTION(10033),
  COLUMN_REPEATED_IN_PARTITIONING(10035),
  DUPLICATE_COLUMN(10036),
  TARGET_COLUMN_MISMATCH(10044),
  SAMPLE_NEEDS_EXPRESSION(10060),
  SAMPLE_NUMERATOR(10061),
  CTAS_WITH_COLUMNS(10065),
  DATABASE_NOT_FOUND(10072),
  MISPLACED_UDTF(10081),
  OUTPUT_REPEATED(10087),
  WRITE_TO_VIEW(10090),
  DYNAMIC_PARENT_OF_STATIC(10094),
  DYNAMIC_PARTITION_STRICT(10096),
  UNSUPPORTED_TYPE(10099),
  MISPLACED_UDAF(10128),
  DYNAMIC_IF_NOT_EXISTS(10127),
  TRUNCATE_EXTERNAL(10146),
  GROUP_BY_POSITION(10220),
  ORDER_BY_POSITION(10221),
  NOT_PARTITIONED(10241),
  DATABASE_EXISTS(10242),
  INVALID_TABLE_NAME(10255),
  ACID_OPERATION(10294),
  TOO_MANY_PARTITIONS_PER_NODE(20004, "08S01", "Execution Error."),
  UNABLE_TO_ALTER(40013, "08S01", "Execution Error.");

  private static final int GENERIC = 40000;

  private final int vendorCode;
  private final String sqlState;
  private final String heading;

  ErrorCode(int vendorCode) {
    this(vendorCode, "42000", "SemanticException");
  }

  ErrorCode(int vendorCode, String sqlState, String heading) {
    this.vendorCode = vendorCode;
    this.sqlState = sqlState;
    this.heading = heading;
  }

  public int vendorCode() {
    return vendorCode;
  }

  public String sqlState() {
    return sqlState;
  }

  /** Puts Hive's heading, such as {@code FAILED: SemanticException [Error 10001]:}, in front. */
  String headed(String detail) {
    if (heading.isEmpty()) {
      return detail;
    }
    String number = vendorCode == GENERIC ? "" : " [Error " + vendorCode + "]:";
    return "FAILED: " + heading + number + " " + detail;
  }
}
