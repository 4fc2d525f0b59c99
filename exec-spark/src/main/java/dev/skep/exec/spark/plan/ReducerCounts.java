package dev.skep.exec.spark.plan;

import static java.util.stream.Collectors.toMap;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskSettings;
import dev.skep.compiler.scan.ScanSummary;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;

/** Applies Hive's keys for the number of reducers, which Spark reads from its session. */
final class ReducerCounts {
  /** About what the driver keeps for each task of a stage. */
  private static final long REDUCER_BYTES = 4 << 10;

  private ReducerCounts() {}

  /** Refuses a number of reducers for which the driver would not have the memory. */
  static void requireRoom(int reducers) {
    CurrentStatement.account().requireRoom(reducers + " reducers", reducers * REDUCER_BYTES);
  }

  /** What must differ from the statement's own session, which for small inputs is nothing. */
  static Map<String, String> sessionSettings(Execution execution) {
    return changes(execution, execution.spark().sessionState().conf()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, change -> change.getValue().toString()));
  }

  /** A number of reducers that the settings ask for is kept, however small the query is. */
  static Optional<String> whyKept(Execution execution) {
    return sessionSettings(execution).isEmpty()
        ? Optional.empty()
        : Optional.of("the settings choose the number of reducers");
  }

  private static Map<String, Object> changes(Execution execution, SQLConf conf) {
    Settings settings = execution.settings();
    String partitions = SQLConf.SHUFFLE_PARTITIONS().key();
    int fixed = settings.get(TaskSettings.REDUCERS);
    if (fixed > 0) {
      return Map.of(partitions, fixed, SQLConf.COALESCE_PARTITIONS_ENABLED().key(), false);
    }
    long input =
        execution.steps().stream()
            .mapToLong(step -> ScanSummary.bytesUnder(step.query()))
            .max()
            .orElse(0);
    // Spark's own number is the least, so that a small input still uses every core.
    int count =
        Math.min(
            settings.get(TaskSettings.MAX_REDUCERS),
            Math.max(
                conf.defaultNumShufflePartitions(),
                TaskSettings.estimatedReducers(input, settings)));
    Map<String, Object> changes = new HashMap<>();
    if (count != conf.defaultNumShufflePartitions()) {
      changes.put(partitions, count);
    }
    // Adaptive execution joins small partitions, which it must not make larger than a reducer's
    // share.
    long share = settings.get(TaskSettings.BYTES_PER_REDUCER);
    Stream.of(
            SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES(),
            SQLConf.COALESCE_PARTITIONS_MIN_PARTITION_SIZE())
        .filter(size -> share < (Long) conf.getConf(size))
        .forEach(size -> changes.put(size.key(), share));
    return changes;
  }
}
