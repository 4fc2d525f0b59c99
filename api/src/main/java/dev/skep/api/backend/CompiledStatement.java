package dev.skep.api.backend;

import dev.skep.api.type.Column;
import java.util.List;

/** A statement that is ready to run once. Closing it removes its scratch files. */
public interface CompiledStatement extends AutoCloseable {
  /** The result's columns; empty if the statement has no result set. */
  List<Column> columns();

  /**
   * Runs to the end, on the caller's thread. After a cancel it returns soon, leaving no job behind.
   * The thread must not be interrupted: that closes the embedded metastore's files.
   *
   * @throws SkepException if the statement fails or is cancelled
   */
  StatementResult run();

  /** Must not be called while {@link #run} is running. */
  @Override
  void close();
}
