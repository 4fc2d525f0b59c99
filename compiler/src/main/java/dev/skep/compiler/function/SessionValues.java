package dev.skep.compiler.function;

import dev.skep.api.state.SessionState;
import dev.skep.compiler.catalyst.Expressions;
import java.util.function.Function;
import java.util.stream.Stream;

/** The functions that tell of the session and the server. */
final class SessionValues {
  private static final String HIVE_VERSION = "4.1.0 rskep";

  private SessionValues() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        text("current_database", SessionState::database),
        text("current_schema", SessionState::database),
        text("current_user", SessionState::user),
        text("logged_in_user", SessionState::user),
        text("version", session -> HIVE_VERSION));
  }

  private static FunctionDefinition text(String name, Function<SessionState, String> value) {
    return new FunctionDefinition(
        name,
        FunctionKind.SCALAR,
        (arguments, session) -> {
          FunctionDefinition.counted(name, 0, 0, arguments);
          return Expressions.literal(value.apply(session));
        });
  }
}
