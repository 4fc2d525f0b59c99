package dev.skep.session.settings;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import java.util.List;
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

  /** {@code RESET}, of the given keys or, if there are none, of all. Variables stay. */
  record Reset(List<String> keys) implements Update {
    @Override
    public SessionState applyTo(SessionState state, Context context) {
      Settings settings = keys.isEmpty() ? context.opening() : state.settings();
      for (String typed : keys) {
        String key = context.policy().currentName(typed);
        Settings cleared = settings.without(key);
        settings =
            context.opening().given(key).map(value -> cleared.with(key, value)).orElse(cleared);
      }
      return state.withSettings(settings);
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
