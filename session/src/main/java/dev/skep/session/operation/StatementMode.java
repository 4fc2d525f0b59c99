package dev.skep.session.operation;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.Map;

/**
 * Skep's extensions to ExecuteStatement, which a driver asks for in one statement's overlay. The
 * key is no setting, so that no session can be left in a mode where its writes do nothing.
 */
public enum StatementMode {
  /** The client gets a handle once the statement has compiled, as from Hive. */
  STANDARD,
  /** The client gets a handle at once, with which it can cancel the compilation. */
  ASYNC,
  /** As {@link #ASYNC}, but the statement is only compiled: its result has columns and no rows. */
  DESCRIBE;

  public static final String KEY = "skep.statement.mode";

  /** The value of {@link #KEY} in OpenSession's reply. Hive would ignore the key, and run. */
  public static final String OFFERED = "async,describe";

  public static StatementMode of(Map<String, String> overlay) {
    return switch (overlay.getOrDefault(KEY, "")) {
      case "" -> STANDARD;
      case "async" -> ASYNC;
      case "describe" -> DESCRIBE;
      default ->
          throw new SkepException(ErrorCode.INVALID_SETTING, KEY + " must be one of " + OFFERED);
    };
  }
}
