package dev.skep.exec.spark.comet;

import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.compiler.join.JoinSettings;
import dev.skep.compiler.join.JoinSide;
import dev.skep.exec.spark.settings.NativeSettings;
import dev.skep.exec.spark.settings.SparkPlanSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.comet.CometConf;
import org.apache.comet.CometSparkSessionExtensions;
import org.apache.comet.NativeBase;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager;
import org.apache.spark.sql.internal.SQLConf;
import org.slf4j.LoggerFactory;

/**
 * Sets Comet up, and decides which statements it is offered. It then takes the operators that it
 * can run, and Spark keeps the rest.
 */
public final class NativeExecution {
  private static final String ENABLED = "spark.comet.enabled";
  private static final String OFF_HEAP_SIZE = "spark.memory.offHeap.size";
  private static final String SHUFFLE_MANAGER = "spark.shuffle.manager";

  /** Loading unpacks a large library, so it waits for the first statement that can use it. */
  private static final class Library {
    static final boolean LOADS = loads();

    private static boolean loads() {
      try {
        return NativeBase.isLoaded();
      } catch (Throwable e) {
        LoggerFactory.getLogger(NativeExecution.class)
            .warn("Comet's library does not load here, so queries run on plain Spark", e);
        return false;
      }
    }
  }

  private NativeExecution() {}

  public static void addRules(SparkSessionExtensions extensions) {
    new CometSparkSessionExtensions().apply(extensions);
  }

  /**
   * Comet needs its own shuffle, and memory outside the heap, from which Spark's operators then
   * take theirs too.
   */
  public static Map<String, String> contextSettings(Settings server) {
    long megabytes =
        server.get(NativeSettings.ENABLED) ? NativeSettings.offHeapMegabytes(server) : 0;
    return megabytes == 0
        ? Map.of(ENABLED, "false")
        : Map.of(
            ENABLED,
            "false",
            SHUFFLE_MANAGER,
            CometShuffleManager.class.getName(),
            "spark.memory.offHeap.enabled",
            "true",
            OFF_HEAP_SIZE,
            megabytes + "m");
  }

  /**
   * Returns the reason why Comet is not offered the query; empty if it is. A query that fails
   * natively is run again, so it must have no effects of its own.
   */
  public static Optional<String> whyNot(LogicalPlan query, Execution execution) {
    Settings settings = execution.settings();
    if (!settings.get(NativeSettings.ENABLED)) {
      return Optional.of(NativeSettings.ENABLED.key() + " is false");
    } else if (!NativeScans.gainFrom(query, settings)) {
      return Optional.of("too little of the input is Parquet for Comet");
    } else if (!Plans.isPure(query)
        || !NativeExpressions.hasFlatColumns(query)
        || NativeScans.prunesByChance(query)
        || Plans.nodesWithSubqueries(query).anyMatch(node -> needsSpark(node, settings))) {
      return Optional.of("Comet cannot run the plan");
    } else if (!(execution.spark().sparkContext().env().shuffleManager()
        instanceof CometShuffleManager)) {
      return Optional.of("no memory is set aside for Comet");
    }
    return Library.LOADS ? Optional.empty() : Optional.of("Comet's library does not load here");
  }

  /**
   * Only Spark's operators read by bucket, stream a generator's rows, and stop a held side as soon
   * as it is too large.
   */
  private static boolean needsSpark(LogicalPlan node, Settings settings) {
    return node instanceof Generate
        || (node instanceof Join join
            && (BucketJoin.of(join).isPresent()
                || (JoinSide.heldInMemory(join).isPresent() && mayHoldTooMuch(settings))));
  }

  private static boolean mayHoldTooMuch(Settings settings) {
    return !settings.get(JoinSettings.IGNORE_MAP_JOIN_HINT)
        || settings.get(JoinSettings.MAP_JOIN_SIZE) > SparkPlanSettings.hashTableMemory(settings);
  }

  /** Returns the query in the form that suits Comet. */
  public static LogicalPlan adapted(LogicalPlan query) {
    return NativeScans.alwaysPruning(
        NativeExpressions.withFailingSums(NativeExpressions.withShortConcatenations(query)));
  }

  public static Map<String, String> sessionSettings(LogicalPlan query, Settings settings) {
    Map<String, String> values = new HashMap<>();
    values.put(ENABLED, "true");
    values.put("spark.comet.exec.strictFloatingPoint", "true");
    values.put("spark.comet.exec.scalaUDF.codegen.enabled", "false");

    // Rows that Spark has computed stay with it, since their strings have not been checked.
    values.put("spark.comet.shuffle.convertFromSparkPlan.enabled", "false");
    values.put("spark.comet.sparkToColumnar.enabled", "true");
    values.put("spark.comet.sparkToColumnar.supportedOperatorList", "FileSourceScan");
    values.put(
        SQLConf.MAX_BROADCAST_TABLE_SIZE().key(),
        String.valueOf(SparkPlanSettings.hashTableMemory(settings)));
    values.put("spark.comet.shuffle.enabled", String.valueOf(NativeShuffles.areRepeatable(query)));
    NativeOperators.withheld().forEach(key -> values.put(key, "false"));
    NativeExpressions.withheld(query)
        .forEach(name -> values.put(CometConf.getExprEnabledConfigKey(name), "false"));

    return values;
  }
}
