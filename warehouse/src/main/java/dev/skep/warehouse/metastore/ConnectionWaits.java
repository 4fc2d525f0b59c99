package dev.skep.warehouse.metastore;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.runtime.CurrentStatement;

/**
 * Lets a cancelled statement stop waiting for a metastore connection. All statements share one
 * catalog, so the thread carries the cancellation.
 *
 * <p>Only reads give up. A statement that writes has either begun its commit, and cannot be
 * cancelled, or is releasing what it holds.
 */
final class ConnectionWaits {
  private ConnectionWaits() {}

  static Cancellation ofRead() {
    return CurrentStatement.find().map(CurrentStatement::cancellation).orElseGet(Cancellation::new);
  }

  static Cancellation ofWrite() {
    return new Cancellation();
  }
}
