package dev.skep.backend.query;

import static java.util.Map.entry;

import dev.skep.api.security.Passwords;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.SparkResources;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.engine.TaskResources;
import dev.skep.compiler.engine.TaskStatements;
import dev.skep.compiler.rewrite.LargeSortedLimit;
import dev.skep.warehouse.format.FileFormats;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.execution.dynamicpruning.PartitionPruning;
import org.apache.spark.sql.internal.SQLConf;

/**
 * How Skep configures Spark. Any other {@code spark.} key of the server's is passed to Spark as it
 * is.
 */
final class SparkSettings {
  static final Map<String, String> LOOPBACK =
      Map.of("spark.driver.bindAddress", "127.0.0.1", "spark.driver.host", "127.0.0.1");

  private static final String SQL_PREFIX = "spark.sql.";

  /** These make Spark give Hive's answers, or leave a choice to Skep, so no one may change them. */
  private static final Map<String, String> PINNED =
      Map.ofEntries(
          entry(
              "spark.plugins.defaultList",
              TaskStatements.class.getName()
                  + ","
                  + OrphanedTasks.class.getName()
                  + ","
                  + TaskResources.class.getName()),
          entry("spark.sql.adaptive.autoBroadcastJoinThreshold", "-1"),
          entry("spark.sql.ansi.enabled", "false"),
          entry("spark.sql.artifact.isolation.enabled", "false"),
          entry("spark.sql.autoBroadcastJoinThreshold", "-1"),
          entry("spark.sql.caseSensitive", "false"),
          // Spark makes room for all the rows of a LIMIT before it has read one.
          entry(
              "spark.sql.execution.topKSortFallbackThreshold",
              String.valueOf(LargeSortedLimit.ROWS)),
          entry("spark.sql.files.ignoreCorruptFiles", "false"),
          entry("spark.sql.files.ignoreMissingFiles", "false"),
          entry("spark.sql.groupByAliases", "false"),
          entry("spark.sql.lateralColumnAlias.enableImplicitResolution", "false"),
          entry("spark.sql.legacy.allowHashOnMapType", "true"),
          entry("spark.sql.legacy.createEmptyCollectionUsingStringType", "true"),
          entry("spark.sql.legacy.javaCharsets", "true"),
          entry("spark.sql.legacy.nullInEmptyListBehavior", "false"),
          entry("spark.sql.mapKeyDedupPolicy", "LAST_WIN"),
          entry("spark.sql.optimizer.dynamicPartitionPruning.enabled", "true"),
          entry("spark.sql.optimizer.runtime.bloomFilter.enabled", "false"),
          entry("spark.sql.session.timeZone", Expressions.ZONE),
          // A map task that runs again may send its rows to other reducers, which Spark must
          // notice.
          entry("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", "true"));

  private static final Map<String, String> TUNING =
      Map.ofEntries(
          entry("spark.app.name", "Skep"),
          // Spark would size pages by the heap, and each small aggregate or sort would clear one.
          entry("spark.buffer.pageSize", "2m"),

          // Each operator is a function, and the analyser may need a pass for each level of a
          // chain.
          entry("spark.sql.analyzer.maxIterations", "5000"),
          // Each entry holds a class and its source, so there is one for each megabyte of heap.
          entry(
              "spark.sql.codegen.cache.maxEntries",
              String.valueOf(Math.min(2000, Runtime.getRuntime().maxMemory() >> 20))),
          // Stages with the same code, such as the branches of a union, then share one class.
          entry("spark.sql.codegen.useIdInClassName", "false"),
          // Spark's 4 MB makes a task of every 32 small files.
          entry("spark.sql.files.openCostInBytes", "512k"),
          // Each subquery holds a thread while it runs, and a few long ones would take Spark's 16.
          entry("spark.sql.subquery.maxThreadThreshold", "128"),
          entry("spark.ui.enabled", "false"),
          // Spark's status store serves only its web pages, and would grow with every statement.
          entry("spark.ui.retainedJobs", "10"),
          entry("spark.ui.retainedStages", "10"),
          entry("spark.ui.retainedTasks", "100"),
          entry("spark.ui.showConsoleProgress", "false"));

  private static final Map<String, String> LOCAL_TUNING =
      Map.of(
          // Any local user can reach the driver's ports, which serve rows and settings.
          "spark.authenticate",
          "true",
          // A task that runs out of memory fails its statement. By default it would end the JVM.
          "spark.executor.killOnFatalError.depth",
          "0",
          // The ledger of statements' memory has most of the heap, and Spark's pool must fit beside
          // it.
          "spark.memory.fraction",
          "0.3",
          "spark.sql.shuffle.partitions",
          String.valueOf(Runtime.getRuntime().availableProcessors()));

  /**
   * These size what a task holds, so a session may lower the server's values but not raise them.
   */
  static final List<ConfigEntry<Object>> BUFFER_SIZES =
      List.of(
          SQLConf.CARTESIAN_PRODUCT_EXEC_BUFFER_SIZE_SPILL_THRESHOLD(),
          SQLConf.COLUMN_BATCH_SIZE(),
          SQLConf.FAST_HASH_AGGREGATE_MAX_ROWS_CAPACITY_BIT(),
          SQLConf.OBJECT_AGG_SORT_BASED_FALLBACK_THRESHOLD(),
          SQLConf.ORC_VECTORIZED_READER_BATCH_SIZE(),
          SQLConf.PARQUET_VECTORIZED_READER_BATCH_SIZE(),
          SQLConf.SORT_MERGE_JOIN_EXEC_BUFFER_SIZE_SPILL_THRESHOLD(),
          SQLConf.WINDOW_EXEC_BUFFER_SIZE_SPILL_THRESHOLD());

  private SparkSettings() {}

  static SparkConf forContext(Settings server, Path directory) {
    String master = server.get(SparkResources.MASTER);
    SparkConf conf = new SparkConf(false);
    conf.set("spark.local.dir", directory.toString())
        .set("spark.sql.warehouse.dir", directory.toUri().toString());
    TUNING.forEach(conf::set);
    if (!master.equals(SparkResources.YARN)) {
      LOOPBACK.forEach(conf::set);
      LOCAL_TUNING.forEach(conf::set);
    }
    EngineSettings.engines().forEach(engine -> engine.contextSettings(server).forEach(conf::set));
    withPrefix(server, "spark.").forEach(conf::set);
    FileFormats.SPARK_SETTINGS.forEach(conf::set);
    PINNED.forEach(conf::set);
    return conf.setMaster(master);
  }

  /** What a statement's Spark session has on top of the context's settings. */
  static Map<String, String> forSession(Settings session) {
    Map<String, String> values = withPrefix(session, SQL_PREFIX);
    values
        .keySet()
        .removeIf(
            key ->
                PINNED.containsKey(key)
                    || FileFormats.SPARK_SETTINGS.containsKey(key)
                    || SQLConf.isStaticConfigKey(key));
    // These become the properties of each job, which the event log has as they are.
    values.entrySet().removeIf(entry -> Passwords.isSecret(entry.getKey(), entry.getValue()));
    values.put(SQLConf.OPTIMIZER_EXCLUDED_RULES().key(), PartitionPruning.ruleName());
    return values;
  }

  private static Map<String, String> withPrefix(Settings settings, String prefix) {
    Map<String, String> values = new HashMap<>(settings.values());
    values.keySet().removeIf(key -> !key.startsWith(prefix));
    return values;
  }
}
