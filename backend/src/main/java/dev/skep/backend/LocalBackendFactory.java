package dev.skep.backend;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.backend.Backend;
import dev.skep.api.backend.BackendFactory;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.backend.query.SparkSessions;
import dev.skep.warehouse.Warehouse;
import dev.skep.warehouse.format.TableFormats;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Wires the backend that runs in the server's own JVM. */
public final class LocalBackendFactory implements BackendFactory {
  @Override
  public Backend start(Settings serverSettings) {
    // The two take seconds each, and neither needs the other to start.
    CompletableFuture<SparkSessions> starting =
        CompletableFuture.supplyAsync(
            () -> SparkSessions.start(serverSettings),
            task -> new Thread(task, "skep-spark-start").start());
    Warehouse warehouse;
    try {
      warehouse = Warehouse.open(serverSettings);
    } catch (RuntimeException e) {
      starting
          .exceptionally(failure -> null)
          .thenAccept(spark -> Optional.ofNullable(spark).ifPresent(SparkSessions::close))
          .join();
      throw e;
    }
    try {
      SparkSessions spark = starting.join();
      spark.useHadoopSettings(warehouse.hadoopConf());
      return new LocalBackend(warehouse, new TableFormats(warehouse.hadoopConf()), spark);
    } catch (CompletionException e) {
      warehouse.close();
      throw SkepException.couldNot(
          "start Spark; check the spark.* settings", requireNonNullElse(e.getCause(), e));
    }
  }
}
