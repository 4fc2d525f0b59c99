package dev.skep.backend.query;

import dev.skep.api.backend.CatalogBrowser.FunctionDescription;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.api.state.TemporaryFunction;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandSettings;
import dev.skep.backend.command.Wildcards;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.FunctionLibrary;
import dev.skep.compiler.function.HiveClasses;
import dev.skep.compiler.function.SessionFunctions;
import dev.skep.compiler.statement.FunctionStatement;
import dev.skep.compiler.statement.FunctionStatements;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.Description;
import org.jspecify.annotations.Nullable;

/** The statements that define, drop, list and describe functions and macros. */
public final class FunctionCommands {
  private static final String LABEL = "tab_name";

  private FunctionCommands() {}

  public static Command of(FunctionStatement statement, QueryPipeline queries) {
    SessionState session = queries.request().session();
    if (statement instanceof FunctionStatements.CreateMacro create) {
      return new Define(
          create.name(),
          queries
              .compiler()
              .checkMacro(
                  create.name(),
                  new TemporaryFunction.Macro(create.parameters(), create.body().text())));
    } else if (statement instanceof FunctionStatements.CreateTemporaryFunction create) {
      HiveClasses.define(create.name(), create.className());
      return new Define(create.name(), new TemporaryFunction.JavaClass(create.className()));
    } else if (statement instanceof FunctionStatements.DropMacro drop) {
      return drop(drop.name(), drop.ifExists(), session);
    } else if (statement instanceof FunctionStatements.DropTemporaryFunction drop) {
      return drop(drop.name(), drop.ifExists(), session);
    } else if (statement instanceof FunctionStatements.ShowFunctions show) {
      return new TextReport(
          LABEL,
          functions(session).stream()
              .map(FunctionDescription::name)
              .filter(Wildcards.forNames(show.pattern()))
              .toList());
    }
    return new TextReport(
        LABEL, describe((FunctionStatements.DescribeFunction) statement, session));
  }

  /** The library's functions and the session's own, by name. */
  public static List<FunctionDescription> functions(SessionState session) {
    Map<String, FunctionDescription> functions = new TreeMap<>();
    FunctionLibrary.listed()
        .forEach(
            function ->
                functions.put(
                    function.name(),
                    new FunctionDescription(
                        function.name(),
                        FunctionLibrary.class.getName(),
                        function.kind() == FunctionKind.TABLE)));
    session
        .temporary()
        .functions()
        .forEach(
            (name, own) ->
                functions.put(
                    name,
                    new FunctionDescription(
                        name,
                        own instanceof TemporaryFunction.JavaClass type
                            ? type.className()
                            : "macro",
                        new SessionFunctions(session).kind(name) == FunctionKind.TABLE)));
    return List.copyOf(functions.values());
  }

  private static Command drop(String name, boolean ifExists, SessionState session) {
    if (!session.temporary().functions().containsKey(name)) {
      if (FunctionLibrary.listed().stream().anyMatch(function -> function.name().equals(name))) {
        throw new SkepException(ErrorCode.INVALID_STATEMENT, "Cannot drop native function " + name);
      }
      if (!ifExists && !session.settings().get(CommandSettings.DROP_IGNORES_MISSING)) {
        throw new SkepException(ErrorCode.INVALID_FUNCTION, "Invalid function " + name);
      }
    }
    return new Define(name, null);
  }

  private static List<String> describe(
      FunctionStatements.DescribeFunction statement, SessionState session) {
    String name = statement.name();
    if (functions(session).stream().noneMatch(function -> function.name().equals(name))) {
      return List.of("Function '" + name + "' does not exist.");
    }
    Optional<Description> help =
        session.temporary().functions().containsKey(name)
            ? Optional.empty()
            : HiveClasses.description(name);
    return help.map(
            found ->
                (statement.extended() ? found.value() + "\n" + found.extended() : found.value())
                    .replace("_FUNC_", name)
                    .lines()
                    .toList())
        .orElse(List.of("There is no documentation for function '" + name + "'"));
  }

  private record Define(String name, @Nullable TemporaryFunction definition)
      implements Command.Action {
    @Override
    public void run() {}

    @Override
    public List<SessionChange> changes() {
      return List.of(new SessionChange.SetTemporaryFunction(name, definition));
    }
  }
}
