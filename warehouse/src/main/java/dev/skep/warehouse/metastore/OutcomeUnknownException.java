package dev.skep.warehouse.metastore;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;

/** A change was sent to the metastore and no answer came, so it may or may not have been made. */
public final class OutcomeUnknownException extends SkepException {
  private static final long serialVersionUID = 1;

  OutcomeUnknownException(String action, Throwable cause) {
    super(
        ErrorCode.COMMIT_UNFINISHED,
        "The connection to the metastore was lost while trying to %s; the outcome is unknown"
            .formatted(action),
        cause);
  }
}
