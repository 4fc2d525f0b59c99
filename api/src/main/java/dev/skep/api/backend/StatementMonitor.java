package dev.skep.api.backend;

import java.util.List;

/** A statement's line to whoever sent it. Any thread may call it. */
public interface StatementMonitor {
  /** Adds a line to the operation log. */
  void info(String line);

  void warn(String line);

  /** Replaces the progress that the client sees. */
  void progress(List<StageProgress> stages);

  Cancellation cancellation();
}
