package dev.skep.backend;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.backend.BackendFactory;
import dev.skep.api.backend.Delegation;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.memory.MemoryLimits;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.SparkResources;
import dev.skep.backend.lock.HiveLocks;
import dev.skep.backend.query.EngineSettings;
import dev.skep.backend.query.ExecutorTokens;
import dev.skep.backend.query.SparkSessions;
import dev.skep.backend.query.SparkSupervisor;
import dev.skep.backend.result.ResultCache;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.resource.ResourceStore;
import dev.skep.warehouse.Warehouse;
import dev.skep.warehouse.hadoop.HadoopLogin;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.spark.deploy.SparkHadoopUtil;

/** Wires the backend that runs in the server's own JVM. */
public final class LocalBackendFactory implements BackendFactory {
  @Override
  public HostingBackend start(Settings serverSettings) {
    return start(serverSettings, () -> {});
  }

  @Override
  public void logIn(Settings serverSettings) {
    loadSparksViewOfHadoop();
    HadoopLogin.asServer(serverSettings);
  }

  @Override
  public void logIn(Settings workerSettings, Delegation delegation) {
    loadSparksViewOfHadoop();
    HadoopLogin.asDelegate(workerSettings, delegation);
  }

  /** On first use Spark resets Hadoop's security to the site files alone, without our settings. */
  private static void loadSparksViewOfHadoop() {
    SparkHadoopUtil.get();
  }

  @Override
  public void replaceTokens(Delegation delegation) {
    HadoopLogin.replaceTokens(delegation);
    ExecutorTokens.send();
  }

  @Override
  public boolean usesSpark(Settings session) {
    return EngineSettings.engine(session).scheduler() == Engine.Scheduler.SPARK;
  }

  @Override
  public HostingBackend start(Settings serverSettings, Runnable onEngineStop) {
    MemoryLedger.ofJvm().setLimits(MemoryLimits.of(serverSettings));
    // The two take seconds each, and a local Spark does not need the warehouse to start.
    CompletableFuture<Warehouse> opened = new CompletableFuture<>();
    boolean onYarn = serverSettings.get(SparkResources.MASTER).equals(SparkResources.YARN);
    Supplier<SparkSessions> starter =
        () ->
            onYarn
                ? SparkSessions.startOnYarn(serverSettings, opened.join())
                : SparkSessions.startLocal(serverSettings);
    CompletableFuture<SparkSessions> starting =
        CompletableFuture.supplyAsync(starter, SparkSupervisor.STARTER);
    Warehouse warehouse = null;
    ResourceStore store;
    try {
      warehouse = Warehouse.open(serverSettings);
      store = new ResourceStore(serverSettings, warehouse);
      opened.complete(warehouse);
    } catch (RuntimeException e) {
      Optional.ofNullable(warehouse).ifPresent(Warehouse::close);
      opened.completeExceptionally(e);
      starting
          .exceptionally(failure -> null)
          .thenAccept(spark -> Optional.ofNullable(spark).ifPresent(SparkSessions::close))
          .join();
      throw e;
    }
    try {
      SparkSessions spark = starting.join();
      if (onYarn) {
        spark.onStop(onEngineStop);
      }
      spark.useHadoopSettings(warehouse.hadoopConf());
      Supplier<SparkSessions> restarter =
          () -> {
            if (onYarn) {
              // A context whose listeners have died does not report its own stop.
              onEngineStop.run();
            }
            SparkSessions next = starter.get();
            next.useHadoopSettings(opened.join().hadoopConf());
            return next;
          };
      return new LocalBackend(
          serverSettings,
          warehouse,
          store,
          SparkSupervisor.of(spark, restarter),
          new ResultCache(serverSettings, warehouse.hadoopConf()),
          new HiveLocks(serverSettings, warehouse));
    } catch (CompletionException e) {
      warehouse.close();
      throw SkepException.couldNot(
          "start Spark; check the spark.* settings", requireNonNullElse(e.getCause(), e));
    }
  }
}
