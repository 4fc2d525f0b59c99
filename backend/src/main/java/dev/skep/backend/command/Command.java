package dev.skep.backend.command;

import dev.skep.api.state.SessionChange;
import java.util.List;

/**
 * A statement that is ready to run. Its constructor makes the checks that Hive makes while it
 * compiles, and changes nothing.
 */
public sealed interface Command {
  /** A command with no result set. */
  non-sealed interface Action extends Command {
    void run();

    /** What it does to the session, besides its changes to temporary tables. */
    default List<SessionChange> changes() {
      return List.of();
    }
  }

  /** A command whose result is a small table of text. */
  non-sealed interface Report extends Command {
    List<String> labels();

    /** One cell for each label. A cell may be null. */
    List<List<String>> rows();
  }
}
