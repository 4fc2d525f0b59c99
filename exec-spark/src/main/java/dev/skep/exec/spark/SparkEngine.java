package dev.skep.exec.spark;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.exec.spark.comet.NativeExecution;
import dev.skep.exec.spark.plan.ModeChoice;
import dev.skep.exec.spark.settings.SparkPlanSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.internal.SQLConf;

/** Runs plans on the JVM's Spark context: in one task, distributed, or with Comet. */
public final class SparkEngine implements Engine {
  private final LoadingCache<SparkContext, JobWatcher> watchers =
      Caffeine.newBuilder().weakKeys().build(SparkEngine::adopt);

  private static JobWatcher adopt(SparkContext context) {
    HelperPools.bindToStatements();
    return JobWatcher.attach(context);
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Map<String, String> contextSettings(Settings server) {
    Map<String, String> values = new HashMap<>(NativeExecution.contextSettings(server));
    // Each free core goes to the stage with the fewest running tasks, not to the oldest.
    values.put("spark.scheduler.mode", "FAIR");
    // Only the held sides of joins are collected, and one must fail before it fills the heap.
    values.put("spark.driver.maxResultSize", String.valueOf(Runtime.getRuntime().maxMemory() / 4));
    // Spark limits these buffers only by their number of rows.
    Stream.of(
            SQLConf.WINDOW_EXEC_BUFFER_SIZE_SPILL_THRESHOLD(),
            SQLConf.SORT_MERGE_JOIN_EXEC_BUFFER_SIZE_SPILL_THRESHOLD(),
            SQLConf.CARTESIAN_PRODUCT_EXEC_BUFFER_SIZE_SPILL_THRESHOLD())
        .forEach(size -> values.put(size.key(), String.valueOf(SparkPlanSettings.bufferMemory())));
    return values;
  }

  @Override
  public Scheduler scheduler() {
    return Scheduler.SPARK;
  }

  @Override
  public Run prepare(Execution execution, Counting counting) {
    return new SparkRun(
        execution,
        SparkThread.call(execution.spark(), () -> ModeChoice.of(execution, counting)),
        watchers.get(execution.spark().sparkContext()));
  }
}
