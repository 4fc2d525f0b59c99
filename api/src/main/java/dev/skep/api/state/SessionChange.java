package dev.skep.api.state;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did to its session. Changes are applied to the current state, not to the
 * snapshot that the statement saw, so statements that run in parallel lose no update.
 */
public sealed interface SessionChange extends Serializable {
  SessionState applyTo(SessionState state);

  /** USE. */
  record UseDatabase(String database) implements SessionChange {
    @Override
    public SessionState applyTo(SessionState state) {
      return state.withDatabase(database);
    }
  }

  /** Defines a temporary table or, with no definition, drops it. */
  record SetTemporaryTable(String name, @Nullable String definition) implements SessionChange {
    @Override
    public SessionState applyTo(SessionState state) {
      return state.withTemporary(state.temporary().withTable(name, definition));
    }
  }

  /** Defines a temporary function or macro or, with no definition, drops it. */
  record SetTemporaryFunction(String name, @Nullable TemporaryFunction definition)
      implements SessionChange {
    @Override
    public SessionState applyTo(SessionState state) {
      return state.withTemporary(state.temporary().withFunction(name, definition));
    }
  }
}
