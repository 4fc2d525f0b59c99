package dev.skep.session;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.BufferPool;
import dev.skep.api.security.RestrictedMode;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.PreparedQuery;
import dev.skep.api.state.SessionState;
import dev.skep.api.state.TableParts;
import dev.skep.api.state.TemporaryFunction;
import dev.skep.api.state.TemporaryObjects;
import dev.skep.session.settings.SettingsCommand;
import dev.skep.session.settings.SettingsPolicy;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Holds a session's current state and settings policy. Any thread may read or update it. */
final class CurrentState {
  /** Holds what sessions have SET or defined, where that is much. */
  private static final BufferPool VALUES = BufferPool.ofHeapPart(32);

  private static final int TEXT_OVERHEAD_BYTES = 16;

  private final BufferPool.Lease room = VALUES.lease();
  private volatile SessionState state;
  private volatile SettingsPolicy policy;

  /** What RESET returns to. */
  private volatile Settings opening;

  CurrentState(SessionState first, SettingsPolicy policy) {
    this.state = first;
    this.policy = policy;
    this.opening = first.settings();
  }

  SessionState get() {
    return state;
  }

  SettingsPolicy policy() {
    return policy;
  }

  synchronized void update(UnaryOperator<SessionState> change) {
    SessionState changed = change.apply(state);
    if (!room.tryResize(sizeOf(changed))) {
      throw new SkepException(
          ErrorCode.INVALID_SETTING,
          "The server has no room for this value: the large settings, variables and temporary objects of all sessions together may take %d MB"
              .formatted(VALUES.capacity() >> 20));
    }
    state = changed;
  }

  private static long sizeOf(SessionState session) {
    TemporaryObjects temporary = session.temporary();
    Stream<Map<String, String>> maps =
        Stream.concat(
            Stream.of(session.settings().values(), session.variables()),
            temporary.tables().values().stream().map(TableParts::parts));
    return Stream.of(
            maps.flatMap(
                values -> Stream.concat(values.keySet().stream(), values.values().stream())),
            session.secrets().stream(),
            temporary.prepared().values().stream().map(PreparedQuery::text),
            temporary.functions().values().stream()
                .map(
                    function ->
                        function instanceof TemporaryFunction.Macro macro ? macro.body() : ""))
        .flatMap(Function.identity())
        .mapToLong(text -> TEXT_OVERHEAD_BYTES + text.length())
        .sum();
  }

  /** Gives back the room that the session's values take. */
  void close() {
    room.close();
  }

  void update(SettingsCommand.Update command, Consumer<String> warnings) {
    update(now -> command.applyTo(now, new SettingsCommand.Context(policy, opening, warnings)));
  }

  /** Returns the state with the assignments applied, without changing the session. */
  SessionState with(Map<String, String> assignments, Consumer<String> warnings) {
    SessionState result = state;
    for (Map.Entry<String, String> assignment : assignments.entrySet()) {
      result = policy.assign(result, assignment.getKey(), assignment.getValue(), warnings);
    }
    return result;
  }

  /** Runs the init script with restricted mode off. That is safe, as no client has the session. */
  void runAsAdministrator(Runnable script) {
    SessionState before = state;
    boolean restricted = RestrictedMode.appliesTo(state);
    if (restricted) {
      openWith(before.settings().with(RestrictedMode.ENABLED.key(), "false"));
    }
    script.run();
    if (restricted) {
      openWith(state.settings().with(RestrictedMode.ENABLED.key(), "true"));
    }
    policy = policy.afterAdministrator(before, state);
  }

  /** Applies the client's opening settings, and then the session hooks'. */
  void configure(
      Map<String, String> assignments,
      Consumer<String> warnings,
      Function<SessionState, Settings> sessionHooks) {
    update(now -> with(assignments, warnings));
    SessionState asked = state;
    openWith(sessionHooks.apply(state));
    policy = policy.afterAdministrator(asked, state);
  }

  private void openWith(Settings settings) {
    opening = settings;
    update(now -> now.withSettings(settings));
  }
}
