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
  /** The statement needs more memory than it may hold. */
  OUT_OF_MEMORY(40000, "08S01", "Execution Error."),
  /** A write passed its commit point but could not be finished; the next statement finishes it. */
  COMMIT_UNFINISHED(40000, "40003", "Execution Error."),
  /** A jar, file or archive that cannot be added. */
  RESOURCE(1, "42000", ""),
  /** A hook is missing, cannot be linked or has thrown. */
  HOOK(12, "08S01", "Hive Internal Error:"),
  /** Something that only administrators may do. The code is that of Hive's authorizers. */
  PERMISSION_DENIED(40000, "42000", "HiveAccessControlException"),
  /** Hive's locks could not be acquired, or were lost. */
  LOCK(10, "42000", "Error in acquiring locks:"),
  CANCELLED(0, "01000", ""),
  TIMED_OUT(0, "HYT00", ""),
  /** A request that cannot be served as it stands, such as one with a dead handle. */
  REFUSED(0, "HY000", ""),
  /** A fault in Skep itself. */
  INTERNAL(40000, "HY000", "Internal error."),

  TABLE_NOT_FOUND(10001, "42S02", "SemanticException"),
  INVALID_COLUMN(10002),
  INDEX_NOT_FOUND(10003),
  INVALID_TABLE_ALIAS_OR_COLUMN(10004),
  PARTITION_NOT_FOUND(10006),
  AMBIGUOUS_COLUMN(10007),
  AMBIGUOUS_TABLE_ALIAS(10008),
  INVALID_TABLE_ALIAS(10009),
  INVALID_FUNCTION(10011),
  WRONG_ARGUMENTS(10014),
  ARGUMENT_COUNT(10015, "21000", "SemanticException"),
  ARGUMENT_TYPE(10016),
  NOT_IN_GROUP_BY(10025),
  INVALID_PATH(10027),
  ILLEGAL_PATH(10028),
  INVALID_NUMBER(10029),
  ARRAY_INDEX_TYPE(10030),
  MAP_KEY_TYPE(10032),
  NOT_A_COLLECTION(10033),
  COLUMN_REPEATED_IN_PARTITIONING(10035),
  DUPLICATE_COLUMN(10036),
  INVALID_BUCKET_COUNT(10037),
  NOT_A_STRUCT(10042),
  NO_COLUMNS(10043),
  TARGET_COLUMN_MISMATCH(10044),
  NO_PARTITION_FILTER(10056),
  SAMPLE_NEEDS_EXPRESSION(10060),
  SAMPLE_NUMERATOR(10061),
  CTAS_WITH_COLUMNS(10065),
  CTAS_WITH_LAYOUT(10068),
  DATABASE_NOT_FOUND(10072),
  TABLE_EXISTS(10073, "08S01", "Execution Error."),
  COLUMN_ALIAS_EXISTS(10074, "42S02", "SemanticException"),
  MISPLACED_UDTF(10081),
  UDTF_ALIAS_COUNT(10083),
  OUTPUT_REPEATED(10087),
  WRITE_TO_VIEW(10090),
  ANALYZE_VIEW(10091),
  VIEW_WITHOUT_PLAIN_COLUMN(10092),
  VIEW_PARTITION_MISMATCH(10093),
  DYNAMIC_PARENT_OF_STATIC(10094),
  DYNAMIC_PARTITION_STRICT(10096),
  UNSUPPORTED_TYPE(10099),
  RESERVED_PARTITION_VALUE(10111),
  PARTITION_EXISTS(10118),
  TABLE_HAS_DATA(10119),
  INCOMPATIBLE_IMPORT(10120),
  COMPLEX_PARTITION_COLUMN(10126),
  MISPLACED_UDAF(10128),
  DYNAMIC_IF_NOT_EXISTS(10127),
  ALTER_TABLE_ON_VIEW(10131),
  ALTER_VIEW_ON_TABLE(10132),
  NOT_BUCKETED(10145),
  TRUNCATE_EXTERNAL(10146),
  PARTITION_OF_UNPARTITIONED(10148),
  LOAD_INTO_LIST_BUCKETED(10195),
  NOT_SKEWED(10196),
  INVALID_SKEWED_COLUMN(10203),
  SKEWED_VALUE_COUNT(10206),
  EMPTY_GROUPING_SETS(10211),
  PROPERTY_NOT_FOUND(10215),
  VIEW_NOT_FOUND(10216),
  VIEW_HAS_PARTITIONS(10217),
  NOT_A_VIEW(10218),
  GROUP_BY_POSITION(10220),
  ORDER_BY_POSITION(10221),
  PARTITION_VALUES_NOT_CONTINUOUS(10234),
  INCOMPATIBLE_TABLES(10235),
  NOT_PARTITIONED(10241),
  DATABASE_EXISTS(10242),
  CANNOT_REPLACE_COLUMNS(10243),
  LOCATION_NOT_ABSOLUTE(10244),
  PARTITION_TYPE_MISMATCH(10248),
  UNSUPPORTED_SUBQUERY(10249),
  INVALID_SUBQUERY(10250),
  INVALID_TABLE_NAME(10255),
  IMMUTABLE_TABLE(10256),
  CANNOT_DROP_COLUMN(10259),
  DROP_COLUMN_NEEDS_CASCADE(10266),
  ACID_OPERATION(10294),
  PARTIAL_PARTITION_SPEC(10299),
  PARTITION_CASCADE(10300),
  DROP_NATIVE_FUNCTION(10301),
  CTAS_LOCATION_NOT_EMPTY(10304),
  CTAS_VOID_TYPE(10305),
  CANNOT_REORDER_COLUMNS(10311),
  REPLACE_CANNOT_DROP_COLUMNS(10313),
  INVALID_FOREIGN_KEY(10325),
  INVALID_CONSTRAINT_SYNTAX(10326),
  INVALID_COLUMN_NAME(10328),
  INVALID_CONSTRAINT(10332),
  GROUPING_ARGUMENT(10409),
  UNPARTITIONED_CASCADE(10410),
  TOO_MANY_GROUPING_KEYS(10411),
  WITHIN_GROUP_NOT_ALLOWED(10421),
  WITHIN_GROUP_MISMATCH(10422),
  REPEATED_FIELD(10423),
  TOO_MANY_COLUMN_LABELS(10425),
  NULL_TREATMENT(10426),
  TIME_TRAVEL(10429),
  TOO_MANY_PARTITIONS_PER_NODE(20004, "08S01", "Execution Error."),
  WRONG_FILE_FORMAT(20013, "64000", "Execution Error."),
  PARTITION_COLUMN_STATISTICS(30012),
  CONCATENATE_FORMAT(30030),
  CONCATENATE_BUCKETED(30031),
  CONCATENATE_EXTERNAL(30034),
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
    String number =
        vendorCode == GENERIC || this == HOOK || this == LOCK ? "" : " [Error " + vendorCode + "]:";
    return "FAILED: " + heading + number + " " + detail;
  }
}
