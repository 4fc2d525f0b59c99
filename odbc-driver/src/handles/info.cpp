// The answers to SQLGetInfo.
#include "base/text.h"
#include "handles/connection.h"

namespace skep {
namespace {

Attribute info16(int value) { return static_cast<SQLSMALLINT>(value); }
Attribute info32(long value) { return static_cast<SQLINTEGER>(value); }

/// ODBC's form of a version is 04.01.0000.
std::string odbcVersionText(std::string_view version) {
  std::vector<std::string_view> parts =
      split(version.substr(0, version.find_first_not_of("0123456789.")), '.');
  parts.resize(3, "0");
  const auto part = [&](size_t i, size_t width) {
    return zeroPadded(parseInteger(parts[i]).value_or(0), width);
  };
  return part(0, 2) + "." + part(1, 2) + "." + part(2, 4);
}

/// What Skep's translation of escapes offers. Hive translates none.
std::optional<long> escapeInfo(SQLUSMALLINT id) {
  constexpr long kText = SQL_CVT_CHAR | SQL_CVT_VARCHAR | SQL_CVT_LONGVARCHAR | SQL_CVT_WCHAR |
                         SQL_CVT_WVARCHAR | SQL_CVT_WLONGVARCHAR;
  constexpr long kNumbers = SQL_CVT_BIT | SQL_CVT_TINYINT | SQL_CVT_SMALLINT | SQL_CVT_INTEGER |
                            SQL_CVT_BIGINT | SQL_CVT_REAL | SQL_CVT_FLOAT | SQL_CVT_DOUBLE |
                            SQL_CVT_DECIMAL | SQL_CVT_NUMERIC;
  constexpr long kDates = SQL_CVT_DATE | SQL_CVT_TIMESTAMP;
  constexpr long kBinary = SQL_CVT_BINARY | SQL_CVT_VARBINARY | SQL_CVT_LONGVARBINARY;
  const auto allUpTo = [](long lastBit) { return lastBit * 2 - 1; };
  switch (id) {
    case SQL_STRING_FUNCTIONS: return allUpTo(SQL_FN_STR_POSITION);
    case SQL_NUMERIC_FUNCTIONS: return allUpTo(SQL_FN_NUM_TRUNCATE);
    case SQL_TIMEDATE_FUNCTIONS: return allUpTo(SQL_FN_TD_EXTRACT);
    case SQL_SYSTEM_FUNCTIONS: return allUpTo(SQL_FN_SYS_IFNULL);
    case SQL_TIMEDATE_ADD_INTERVALS:
    case SQL_TIMEDATE_DIFF_INTERVALS: return allUpTo(SQL_FN_TSI_YEAR);
    case SQL_CONVERT_CHAR:
    case SQL_CONVERT_VARCHAR:
    case SQL_CONVERT_LONGVARCHAR:
    case SQL_CONVERT_WCHAR:
    case SQL_CONVERT_WVARCHAR:
    case SQL_CONVERT_WLONGVARCHAR: return kText | kNumbers | kDates | kBinary;
    case SQL_CONVERT_BIT:
    case SQL_CONVERT_TINYINT:
    case SQL_CONVERT_SMALLINT:
    case SQL_CONVERT_INTEGER:
    case SQL_CONVERT_BIGINT:
    case SQL_CONVERT_REAL:
    case SQL_CONVERT_FLOAT:
    case SQL_CONVERT_DOUBLE:
    case SQL_CONVERT_DECIMAL:
    case SQL_CONVERT_NUMERIC: return kText | kNumbers;
    case SQL_CONVERT_DATE:
    case SQL_CONVERT_TIMESTAMP: return kText | kDates;
    case SQL_CONVERT_BINARY:
    case SQL_CONVERT_VARBINARY:
    case SQL_CONVERT_LONGVARBINARY: return kText | kBinary;
    default: return std::nullopt;
  }
}

Attribute fixedInfo(SQLUSMALLINT id) {
  switch (id) {
    case SQL_DRIVER_NAME: return SKEP_ODBC_FILE_NAME;
    case SQL_DRIVER_VER: return odbcVersionText(SKEP_VERSION);
    case SQL_DRIVER_ODBC_VER: return "03.80";
    case SQL_XOPEN_CLI_YEAR: return "1995";
    case SQL_IDENTIFIER_QUOTE_CHAR: return "`";
    case SQL_SEARCH_PATTERN_ESCAPE: return "\\";
    case SQL_SCHEMA_TERM: return "database";
    case SQL_TABLE_TERM: return "table";
    case SQL_CATALOG_TERM:
    case SQL_CATALOG_NAME_SEPARATOR:
    case SQL_PROCEDURE_TERM:
    case SQL_SPECIAL_CHARACTERS:
    case SQL_COLLATION_SEQ: return "";
    case SQL_COLUMN_ALIAS:
    case SQL_DESCRIBE_PARAMETER:
    case SQL_EXPRESSIONS_IN_ORDERBY:
    case SQL_OUTER_JOINS:
    case SQL_MAX_ROW_SIZE_INCLUDES_LONG:
    case SQL_MULT_RESULT_SETS: return "Y";
    case SQL_ACCESSIBLE_PROCEDURES:
    case SQL_ACCESSIBLE_TABLES:
    case SQL_CATALOG_NAME:
    case SQL_DATA_SOURCE_READ_ONLY:
    case SQL_INTEGRITY:
    case SQL_MULTIPLE_ACTIVE_TXN:
    case SQL_NEED_LONG_DATA_LEN:
    case SQL_ORDER_BY_COLUMNS_IN_SELECT:
    case SQL_PROCEDURES:
    case SQL_ROW_UPDATES: return "N";

    case SQL_MAX_COLUMN_NAME_LEN:
    case SQL_MAX_CURSOR_NAME_LEN:
    case SQL_MAX_IDENTIFIER_LEN:
    case SQL_MAX_SCHEMA_NAME_LEN:
    case SQL_MAX_TABLE_NAME_LEN: return info16(128);
    case SQL_CURSOR_COMMIT_BEHAVIOR:
    case SQL_CURSOR_ROLLBACK_BEHAVIOR: return info16(SQL_CB_PRESERVE);
    case SQL_IDENTIFIER_CASE:
    case SQL_QUOTED_IDENTIFIER_CASE: return info16(SQL_IC_LOWER);
    case SQL_CORRELATION_NAME: return info16(SQL_CN_ANY);
    case SQL_GROUP_BY: return info16(SQL_GB_GROUP_BY_CONTAINS_SELECT);
    case SQL_NON_NULLABLE_COLUMNS: return info16(SQL_NNC_NON_NULL);
    case SQL_ODBC_API_CONFORMANCE: return info16(SQL_OAC_LEVEL1);
    // Zero means no limit, or none: SQL_TC_NONE, SQL_CB_NULL, SQL_FILE_NOT_SUPPORTED and so on.
    case SQL_TXN_CAPABLE:
    case SQL_CONCAT_NULL_BEHAVIOR:
    case SQL_FILE_USAGE:
    case SQL_CATALOG_LOCATION:
    case SQL_ACTIVE_ENVIRONMENTS:
    case SQL_MAX_CATALOG_NAME_LEN:
    case SQL_MAX_COLUMNS_IN_GROUP_BY:
    case SQL_MAX_COLUMNS_IN_INDEX:
    case SQL_MAX_COLUMNS_IN_ORDER_BY:
    case SQL_MAX_COLUMNS_IN_SELECT:
    case SQL_MAX_COLUMNS_IN_TABLE:
    case SQL_MAX_CONCURRENT_ACTIVITIES:
    case SQL_MAX_DRIVER_CONNECTIONS:
    case SQL_MAX_PROCEDURE_NAME_LEN:
    case SQL_MAX_TABLES_IN_SELECT:
    case SQL_MAX_USER_NAME_LEN:
    case SQL_ODBC_SQL_CONFORMANCE:
    case SQL_ODBC_SAG_CLI_CONFORMANCE: return info16(0);

    case SQL_ODBC_INTERFACE_CONFORMANCE: return info32(SQL_OIC_CORE);
    case SQL_SQL_CONFORMANCE: return info32(SQL_SC_SQL92_ENTRY);
    case SQL_GETDATA_EXTENSIONS:
      return info32(SQL_GD_ANY_COLUMN | SQL_GD_ANY_ORDER | SQL_GD_BLOCK | SQL_GD_BOUND);
    case SQL_SCROLL_OPTIONS: return info32(SQL_SO_FORWARD_ONLY);
    case SQL_SCROLL_CONCURRENCY: return info32(SQL_SCCO_READ_ONLY);
    case SQL_FETCH_DIRECTION: return info32(SQL_FD_FETCH_NEXT);
    case SQL_POS_OPERATIONS: return info32(SQL_POS_POSITION);
    case SQL_LOCK_TYPES: return info32(SQL_LCK_NO_CHANGE);
    case SQL_CURSOR_SENSITIVITY: return info32(SQL_INSENSITIVE);
    case SQL_FORWARD_ONLY_CURSOR_ATTRIBUTES1:
      return info32(SQL_CA1_NEXT | SQL_CA1_POS_POSITION | SQL_CA1_LOCK_NO_CHANGE);
    case SQL_FORWARD_ONLY_CURSOR_ATTRIBUTES2:
      return info32(SQL_CA2_READ_ONLY_CONCURRENCY | SQL_CA2_MAX_ROWS_SELECT);
    case SQL_PARAM_ARRAY_ROW_COUNTS: return info32(SQL_PARC_NO_BATCH);
    case SQL_PARAM_ARRAY_SELECTS: return info32(SQL_PAS_BATCH);
    case SQL_SCHEMA_USAGE: return info32(SQL_SU_DML_STATEMENTS | SQL_SU_TABLE_DEFINITION);
    case SQL_AGGREGATE_FUNCTIONS:
      return info32(SQL_AF_ALL | SQL_AF_AVG | SQL_AF_COUNT | SQL_AF_DISTINCT | SQL_AF_MAX |
                    SQL_AF_MIN | SQL_AF_SUM);
    case SQL_ALTER_TABLE: return info32(SQL_AT_ADD_TABLE_CONSTRAINT);
    case SQL_CREATE_SCHEMA: return info32(SQL_CS_CREATE_SCHEMA);
    case SQL_CREATE_TABLE:
      return info32(SQL_CT_CREATE_TABLE | SQL_CT_COLUMN_CONSTRAINT | SQL_CT_TABLE_CONSTRAINT);
    case SQL_CREATE_VIEW: return info32(SQL_CV_CREATE_VIEW);
    case SQL_DROP_SCHEMA: return info32(SQL_DS_DROP_SCHEMA | SQL_DS_CASCADE | SQL_DS_RESTRICT);
    case SQL_DROP_TABLE: return info32(SQL_DT_DROP_TABLE);
    case SQL_DROP_VIEW: return info32(SQL_DV_DROP_VIEW);
    case SQL_INSERT_STATEMENT: return info32(SQL_IS_INSERT_LITERALS | SQL_IS_INSERT_SEARCHED);
    case SQL_DATETIME_LITERALS:
      return info32(SQL_DL_SQL92_DATE | SQL_DL_SQL92_TIMESTAMP |
                    SQL_DL_SQL92_INTERVAL_YEAR_TO_MONTH | SQL_DL_SQL92_INTERVAL_DAY_TO_SECOND);
    case SQL_OJ_CAPABILITIES:
      return info32(SQL_OJ_LEFT | SQL_OJ_RIGHT | SQL_OJ_FULL | SQL_OJ_NESTED | SQL_OJ_NOT_ORDERED |
                    SQL_OJ_INNER | SQL_OJ_ALL_COMPARISON_OPS);
    case SQL_SUBQUERIES:
      return info32(SQL_SQ_COMPARISON | SQL_SQ_CORRELATED_SUBQUERIES | SQL_SQ_EXISTS | SQL_SQ_IN);
    case SQL_UNION: return info32(SQL_U_UNION | SQL_U_UNION_ALL);
    case SQL_SQL92_DATETIME_FUNCTIONS:
      return info32(SQL_SDF_CURRENT_DATE | SQL_SDF_CURRENT_TIMESTAMP);
    case SQL_SQL92_NUMERIC_VALUE_FUNCTIONS:
      return info32(SQL_SNVF_CHAR_LENGTH | SQL_SNVF_CHARACTER_LENGTH | SQL_SNVF_EXTRACT |
                    SQL_SNVF_OCTET_LENGTH);
    case SQL_SQL92_PREDICATES:
      return info32(SQL_SP_BETWEEN | SQL_SP_COMPARISON | SQL_SP_EXISTS | SQL_SP_IN |
                    SQL_SP_ISNOTNULL | SQL_SP_ISNULL | SQL_SP_LIKE);
    case SQL_SQL92_RELATIONAL_JOIN_OPERATORS:
      return info32(SQL_SRJO_CROSS_JOIN | SQL_SRJO_FULL_OUTER_JOIN | SQL_SRJO_INNER_JOIN |
                    SQL_SRJO_LEFT_OUTER_JOIN | SQL_SRJO_RIGHT_OUTER_JOIN);
    case SQL_SQL92_ROW_VALUE_CONSTRUCTOR: return info32(SQL_SRVC_VALUE_EXPRESSION | SQL_SRVC_NULL);
    case SQL_SQL92_STRING_FUNCTIONS:
      return info32(SQL_SSF_LOWER | SQL_SSF_UPPER | SQL_SSF_SUBSTRING | SQL_SSF_TRIM_BOTH |
                    SQL_SSF_TRIM_LEADING | SQL_SSF_TRIM_TRAILING);
    case SQL_SQL92_VALUE_EXPRESSIONS:
      return info32(SQL_SVE_CASE | SQL_SVE_CAST | SQL_SVE_COALESCE | SQL_SVE_NULLIF);
    case SQL_ALTER_DOMAIN:
    case SQL_ASYNC_DBC_FUNCTIONS:
    case SQL_ASYNC_MODE:
    case SQL_ASYNC_NOTIFICATION:
    case SQL_BATCH_ROW_COUNT:
    case SQL_BATCH_SUPPORT:
    case SQL_BOOKMARK_PERSISTENCE:
    case SQL_CATALOG_USAGE:
    case SQL_CONVERT_GUID:
    case SQL_CONVERT_INTERVAL_DAY_TIME:
    case SQL_CONVERT_INTERVAL_YEAR_MONTH:
    case SQL_CONVERT_TIME:
    case SQL_CREATE_ASSERTION:
    case SQL_CREATE_CHARACTER_SET:
    case SQL_CREATE_COLLATION:
    case SQL_CREATE_DOMAIN:
    case SQL_CREATE_TRANSLATION:
    case SQL_DDL_INDEX:
    case SQL_DEFAULT_TXN_ISOLATION:
    case SQL_DRIVER_AWARE_POOLING_SUPPORTED:
    case SQL_DROP_ASSERTION:
    case SQL_DROP_CHARACTER_SET:
    case SQL_DROP_COLLATION:
    case SQL_DROP_DOMAIN:
    case SQL_DROP_TRANSLATION:
    case SQL_DYNAMIC_CURSOR_ATTRIBUTES1:
    case SQL_DYNAMIC_CURSOR_ATTRIBUTES2:
    case SQL_INDEX_KEYWORDS:
    case SQL_INFO_SCHEMA_VIEWS:
    case SQL_KEYSET_CURSOR_ATTRIBUTES1:
    case SQL_KEYSET_CURSOR_ATTRIBUTES2:
    case SQL_MAX_ASYNC_CONCURRENT_STATEMENTS:
    case SQL_MAX_BINARY_LITERAL_LEN:
    case SQL_MAX_CHAR_LITERAL_LEN:
    case SQL_MAX_INDEX_SIZE:
    case SQL_MAX_ROW_SIZE:
    case SQL_MAX_STATEMENT_LEN:
    case SQL_POSITIONED_STATEMENTS:
    case SQL_SQL92_FOREIGN_KEY_DELETE_RULE:
    case SQL_SQL92_FOREIGN_KEY_UPDATE_RULE:
    case SQL_SQL92_GRANT:
    case SQL_SQL92_REVOKE:
    case SQL_STANDARD_CLI_CONFORMANCE:
    case SQL_STATIC_CURSOR_ATTRIBUTES1:
    case SQL_STATIC_CURSOR_ATTRIBUTES2:
    case SQL_STATIC_SENSITIVITY:
    case SQL_TXN_ISOLATION_OPTION: return info32(0);
    default: throw Error("HY096", "There is no information type " + std::to_string(id));
  }
}

}  // namespace

Attribute Connection::info(SQLUSMALLINT id) {
  if (const auto offered = escapeInfo(id)) {
    return info32(session()->isSkep() ? *offered : 0);
  }
  switch (id) {
    case SQL_DATA_SOURCE_NAME: return session()->options().dataSource;
    case SQL_SERVER_NAME: return session()->options().host;
    case SQL_DATABASE_NAME: return attribute(SQL_ATTR_CURRENT_CATALOG);
    case SQL_DBMS_NAME: return session()->info(ServerInfo::ProductName);
    case SQL_DBMS_VER: return odbcVersionText(session()->info(ServerInfo::ProductVersion));
    case SQL_KEYWORDS:
      // Before version 3, Hive drops the connection when it is asked.
      return std::get<std::string>(info(SQL_DBMS_VER)) < "03"
                 ? ""
                 : session()->info(ServerInfo::Keywords);
    case SQL_USER_NAME: {
      // Only the server knows whom a ticket or a token stands for.
      const Options& options = session()->options();
      return options.login == Login::Password && options.proxyUser.empty()
                 ? options.user
                 : session_->queryText("SELECT current_user()");
    }
    case SQL_NULL_COLLATION: return info16(session()->sortsNullsHigh() ? SQL_NC_HIGH : SQL_NC_LOW);
    case SQL_LIKE_ESCAPE_CLAUSE: return session()->isSkep() ? "Y" : "N";
    case SQL_CONVERT_FUNCTIONS:
      return info32(SQL_FN_CVT_CAST | (session()->isSkep() ? SQL_FN_CVT_CONVERT : 0));
    default: return fixedInfo(id);
  }
}

}  // namespace skep
