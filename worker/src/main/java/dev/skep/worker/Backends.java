package dev.skep.worker;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Backend;
import dev.skep.api.backend.BackendFactory;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.launch.Threads;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.worker.pool.Allocation;
import dev.skep.worker.pool.TenantDefinition;
import dev.skep.worker.pool.WorkerPool;
import dev.skep.worker.pool.WorkerSettings;
import dev.skep.worker.pool.WorkerSummary;
import dev.skep.worker.yarn.RunTags;
import dev.skep.worker.yarn.YarnCluster;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every backend of a server: the one in this JVM, and the workers of the server and of its tenants.
 */
public final class Backends implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Backends.class);
  private static final Duration REWARM_INTERVAL = Duration.ofMinutes(1);
  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("backends"));

  private final BackendFactory factory = BackendFactory.load();
  private final RunTags tags;
  private final HostingBackend local;
  private final TenantBackend own;
  private final WorkerPool<String> homeWorkers;
  private final Map<String, TenantDefinition> definitions = new ConcurrentHashMap<>();
  private final Map<String, TenantBackend> tenants = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private Backends(Settings server, List<TenantDefinition> known) {
    factory.logIn(server);
    TenantDefinition itself = new TenantDefinition("", server, Optional.empty());
    tags = new RunTags(server.get(DataSettings.DATA_DIR));
    List<TenantDefinition> all = Stream.concat(Stream.of(itself), known.stream()).toList();
    all.forEach(tenant -> FileUtil.fullyDelete(tenant.workDirectories().toFile()));
    THREADS.execute(
        () ->
            tags.killLeftovers(
                all.stream()
                    .<Supplier<Optional<YarnCluster>>>map(tenant -> tenant::cluster)
                    .toList()));
    local =
        factory.start(
            Allocation.forLocalSpark(server)
                .with(LaunchSettings.APPLICATION_TAGS.key(), tags.current()));
    homeWorkers = new WorkerPool<>(tags.current(), WorkerSettings.MAX_TENANTS, server);
    own = backendAt(new TenantProcess.InGateway(itself, local));
  }

  /**
   * Starts this JVM's backend, and removes the files and applications that the last run on this
   * data directory left. Returns when the workers that are to be warm are so, or have failed: a
   * broken tenant does not stop the server.
   */
  public static Backends start(Settings server, List<TenantDefinition> known) {
    Backends backends = new Backends(server, known);
    Stream.concat(Stream.of(backends.own), known.stream().map(backends::tenantBackend))
        .filter(backend -> backend.tenant().settings().get(WorkerSettings.WARM))
        .map(backend -> CompletableFuture.runAsync(() -> backends.keepWarm(backend), THREADS))
        .toList()
        .forEach(CompletableFuture::join);
    return backends;
  }

  /** The backend of the users who belong to no tenant. */
  public Backend own() {
    return own;
  }

  /** The tenant's backend. The next worker that starts for it follows this definition. */
  public Backend of(TenantDefinition tenant) {
    return tenantBackend(tenant);
  }

  /** Whether the Spark context of this JVM has died, and the next has not started yet. */
  public boolean isRestartingSpark() {
    return local.isRestartingSpark();
  }

  /** The workers that are alive, oldest first. It asks no worker and no cluster. */
  public List<WorkerSummary> workers() {
    return Stream.concat(
            homeWorkers.summaries(tenant -> "").stream(),
            Stream.concat(Stream.of(own), tenants.values().stream())
                .flatMap(backend -> backend.workerSummaries().stream()))
        .sorted(Comparator.comparing(WorkerSummary::started))
        .toList();
  }

  private TenantBackend tenantBackend(TenantDefinition tenant) {
    definitions.put(tenant.name(), tenant);
    return tenants.computeIfAbsent(
        tenant.name(),
        name ->
            backendAt(
                new TenantProcess.InWorker(
                    () -> requireNonNull(definitions.get(name)), homeWorkers)));
  }

  private TenantBackend backendAt(TenantProcess.Shared process) {
    return new TenantBackend(
        process,
        new UserWorkers(tags.current(), process.tenant().settings()),
        new SparkWorkers(tags.current(), process.tenant().settings()),
        factory::usesSpark);
  }

  private void keepWarm(TenantBackend backend) {
    if (closed) {
      return;
    }
    try {
      backend.warm();
    } catch (SkepException e) {
      LOG.warn("Could not start a warm worker. {}", e.getMessage());
    }
    CompletableFuture.delayedExecutor(REWARM_INTERVAL.toSeconds(), TimeUnit.SECONDS, THREADS)
        .execute(() -> keepWarm(backend));
  }

  /** Ends the Spark workers before the home workers, whose metastores they use. */
  @Override
  public void close() {
    closed = true;
    try (local;
        homeWorkers) {
      Stream.concat(Stream.of(own), tenants.values().stream())
          .map(backend -> CompletableFuture.runAsync(backend::close, THREADS))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }
}
