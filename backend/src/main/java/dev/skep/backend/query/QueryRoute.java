package dev.skep.backend.query;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import dev.skep.api.backend.Placement;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.settings.Settings;
import dev.skep.backend.fetch.FetchEngine;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.Mode;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.scan.TableFileIndex;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Chooses the engine for a compiled plan, from the plan and the settings alone. The engine then
 * chooses its {@link Mode}. This class also words those choices, and the gateway's {@link
 * Placement}, for the operation log and for EXPLAIN.
 */
public final class QueryRoute {
  private static final Engine FETCH = new FetchEngine();

  private final Optional<Placement> placement;
  private final Engine engine;
  private final String reason;

  private QueryRoute(Optional<Placement> placement, Engine engine, String reason) {
    this.placement = placement;
    this.engine = engine;
    this.reason = reason;
  }

  public static QueryRoute of(CompiledPlan plan, StatementRequest request) {
    Settings settings = request.session().settings();
    return FetchEngine.whyNot(plan, settings)
        .map(
            obstacle ->
                new QueryRoute(request.placement(), EngineSettings.engine(settings), obstacle))
        .orElseGet(
            () -> new QueryRoute(request.placement(), FETCH, "the rows can be made in one pass"));
  }

  public Engine engine() {
    return engine;
  }

  /** Logs the choices, and runs the execution. */
  public List<List<TaskResult>> run(Execution execution) {
    Engine.Run run = engine.prepare(execution, Engine.Counting.OFF);
    Mode mode = run.mode();
    execution.monitor().runsOn(engine.name(), words(mode.kind()));
    describe(mode, execution)
        .forEach((label, value) -> execution.monitor().info(label + ": " + value));
    return run.execute();
  }

  /** Returns each choice with its reasons, by label, in the order in which they were made. */
  public Map<String, String> describe(Mode mode, Execution execution) {
    Map<String, String> lines = new LinkedHashMap<>();
    placement.ifPresent(
        chosen -> lines.put("Placement", because(chosen.jvm().words(), List.of(chosen.reason()))));
    lines.put("Engine", because(engine.name(), List.of(reason)));
    lines.put("Execution mode", because(words(mode.kind()), mode.reasons()));
    Map<Mode.Reader, Set<String>> tables =
        execution.steps().stream()
            .flatMap(step -> Plans.nodesWithSubqueries(step.query()))
            .flatMap(node -> TableFileIndex.of(node).stream())
            .collect(
                groupingBy(
                    mode.readers(),
                    TreeMap::new,
                    mapping(scan -> scan.table().name().toString(), toCollection(TreeSet::new))));
    if (!tables.isEmpty()) {
      lines.put(
          "Readers",
          tables.entrySet().stream()
              .map(read -> words(read.getKey()) + " for " + String.join(", ", read.getValue()))
              .collect(joining("; ")));
    }
    return lines;
  }

  private static String because(String choice, List<String> reasons) {
    return reasons.isEmpty() ? choice : choice + ", because " + String.join(", and ", reasons);
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
