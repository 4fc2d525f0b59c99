package dev.skep.gateway.rpc;

import dev.skep.api.state.SessionState;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.jspecify.annotations.Nullable;

/** The answers to GetInfo. Pools call it to test a connection, so every question gets one. */
final class ServerInfo {
  private static final int MAX_NAME_LENGTH = 128;

  /** HiveQL's reserved words that ODBC does not reserve itself. */
  private static final String KEYWORDS =
      String.join(
          ",",
          ("ARRAY BIGINT BINARY BOOLEAN CACHE CONF CUBE DATABASE EXCHANGE EXTENDED FLOOR FOLLOWING FUNCTION GROUPING IF IMPORT "
                  + "LATERAL LESS MACRO MAP MORE OUT OVER PARTITION PERCENT PRECEDING RANGE READS REDUCE REGEXP RLIKE ROLLUP ROW START "
                  + "SYNC TABLESAMPLE TRANSFORM TRIGGER TRUNCATE UNBOUNDED UNIQUEJOIN VIEWS WINDOW")
              .split(" "));

  private ServerInfo() {}

  static TGetInfoValue value(@Nullable TGetInfoType type, SessionState session) {
    if (type == null) {
      return TGetInfoValue.stringValue("");
    }
    return switch (type) {
      case CLI_SERVER_NAME -> TGetInfoValue.stringValue("Hive");
      case CLI_DBMS_NAME ->
          TGetInfoValue.stringValue(session.settings().get(ProtocolSettings.PRODUCT_NAME));
      case CLI_DBMS_VER ->
          TGetInfoValue.stringValue(session.settings().get(ProtocolSettings.PRODUCT_VERSION));
      case CLI_USER_NAME -> TGetInfoValue.stringValue(session.user());
      case CLI_ODBC_KEYWORDS -> TGetInfoValue.stringValue(KEYWORDS);
      case CLI_IDENTIFIER_QUOTE_CHAR -> TGetInfoValue.stringValue("`");
      case CLI_SEARCH_PATTERN_ESCAPE -> TGetInfoValue.stringValue("\\");
      case CLI_MAX_COLUMN_NAME_LEN,
          CLI_MAX_SCHEMA_NAME_LEN,
          CLI_MAX_TABLE_NAME_LEN,
          CLI_MAX_IDENTIFIER_LEN ->
          TGetInfoValue.lenValue(MAX_NAME_LENGTH);
      // In ODBC, a limit of zero and an empty text both mean "unknown".
      default ->
          type.name().startsWith("CLI_MAX_")
              ? TGetInfoValue.lenValue(0)
              : TGetInfoValue.stringValue("");
    };
  }
}
