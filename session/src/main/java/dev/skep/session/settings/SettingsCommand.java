package dev.skep.session.settings;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A {@code SET} or {@code RESET}. A session answers these itself, with no backend. */
public sealed interface SettingsCommand {
  /** Empty if the statement is of any other kind. */
  static Optional<SettingsCommand> parse(String sql) {
    return SettingsCommandParser.parse(sql);
  }

  /**
   * What an update needs besides the session's state.
   *
   * @param opening the settings that the session had when it was opened
   */
  record Context(SettingsPolicy policy, Settings opening, Consumer<String> warnings) {}

  /** A command that answers with lines of text. */
  @FunctionalInterface
  non-sealed interface Query extends SettingsCommand {
    List<String> lines(Variables variables);
  }

  /** A command that changes the session. */
  sealed interface Update extends SettingsCommand {
    SessionState applyTo(SessionState state, Context context);
  }

  /** {@code SET name=value}. Variables in the value are substituted now, not when it is read. */
  record Assign(String name, String value) implements Update {
    @Override
    public SessionState applyTo(SessionState state, Context context) {
      context.policy().checkSpelling(state.settings(), name);
      String substituted = new Variables(context.policy(), state).substitute(value);
      return context.policy().assign(state, name, substituted, context.warnings());
    }
  }

  /**
   * {@code RESET}, of the given keys or, if there are none, of all. As in Hive, variables stay, and
   * so do the keys that a script made up to use as variables.
   */
  record Reset(List<String> keys) implements Update {
    @Override
    public SessionState applyTo(SessionState state, Context context) {
      Map<String, String> values = new HashMap<>(state.settings().values());
      for (String typed : keys.isEmpty() ? state.settings().values().keySet() : keys) {
        String key = context.policy().currentName(typed);
        Optional<String> opening = context.opening().given(key);
        if (opening.isPresent()) {
          values.put(key, opening.get());
        } else if (context.policy().isSetting(key)) {
          values.remove(key);
        } else if (!keys.isEmpty()) {
          context.warnings().accept(key + " has no default to return to, and stays as it is");
        }
      }
      return state.withSettings(new Settings(values));
    }
  }

  /** {@code RESET -d}: the built-in defaults, whatever the server and the client gave. */
  record ResetToDefault(List<String> keys) implements Update {
    @Override
    public SessionState applyTo(SessionState state, Context context) {
      SessionState result = state;
      for (String key : keys) {
        String value =
            context
                .policy()
                .value(Settings.DEFAULTS, key)
                .orElseThrow(
                    () -> new SkepException(ErrorCode.INVALID_SETTING, key + " has no default"));
        result = context.policy().assign(result, key, value, context.warnings());
      }
      return result;
    }
  }
}
