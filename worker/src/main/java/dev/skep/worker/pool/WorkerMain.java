package dev.skep.worker.pool;

import dev.skep.api.backend.BackendFactory;
import dev.skep.api.backend.Delegation;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.launch.PrivatePort;
import dev.skep.api.launch.Secret;
import dev.skep.api.launch.Threads;
import dev.skep.api.settings.Settings;
import dev.skep.worker.wire.GatewayConnection;
import dev.skep.worker.yarn.YarnCluster;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The main class of a worker JVM, which serves a backend on a private port. It exits when its
 * standard input is closed, so it cannot outlive the gateway even if that is killed.
 */
public final class WorkerMain {
  static final String PORT_LINE = "Skep's worker listens on port ";
  static final int OUT_OF_MEMORY = 3;
  static final int ENGINE_STOPPED = 4;
  static final Duration LONGEST_STOP = Duration.ofSeconds(45);

  private static final Logger LOG = LoggerFactory.getLogger(WorkerMain.class);
  private static final Duration STATEMENT_GRACE = Duration.ofSeconds(15);

  /**
   * How long a YARN application gets to unregister before it is killed. YARN lists it as having
   * succeeded only if it unregisters.
   */
  private static final Duration APPLICATION_GRACE = Duration.ofSeconds(10);

  /**
   * The first object that the gateway writes to the worker's standard input. Each later one is a
   * {@link Delegation} with newer tokens.
   *
   * @param delegation null for a worker that logs in as the gateway does
   */
  record Orders(
      Secret secret, Settings settings, File temporaryDirectory, @Nullable Delegation delegation)
      implements Serializable {}

  private final Settings settings;
  private final BackendFactory factory = BackendFactory.load();
  private final CompletableFuture<HostingBackend> backend = new CompletableFuture<>();

  /**
   * Lets {@link #stop} wait for the open connections. Each connection is a party, and so is the
   * worker itself until it stops.
   */
  private final Phaser connections = new Phaser(1);

  private volatile boolean stopping;

  private WorkerMain(Settings settings) {
    this.settings = settings;
  }

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    Thread.setDefaultUncaughtExceptionHandler(WorkerMain::uncaught);
    ObjectInputStream gateway = new ObjectInputStream(System.in);
    Orders orders = (Orders) gateway.readObject();
    WorkerMain worker = new WorkerMain(orders.settings());
    try (PrivatePort port = PrivatePort.open("connection", orders.secret(), worker::serve)) {
      System.out.println(PORT_LINE + port.number());
      worker.logInAndStart(orders.delegation());
      while (true) {
        worker.factory.replaceTokens((Delegation) gateway.readObject());
      }
    } catch (EOFException e) {
      LOG.debug("The gateway has ended this worker", e);
    } finally {
      worker.stop(orders.temporaryDirectory());
    }
  }

  /**
   * A statement that runs out of memory fails alone, but Spark does not survive the loss of one of
   * its own threads.
   */
  private static void uncaught(Thread thread, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      Runtime.getRuntime().halt(OUT_OF_MEMORY);
    }
    LOG.error("{} failed", thread.getName(), failure);
  }

  private void logInAndStart(@Nullable Delegation delegation) {
    try {
      if (delegation == null) {
        factory.logIn(settings);
      } else {
        factory.logIn(settings, delegation);
      }
      Threads.named("start").newThread(this::start).start();
    } catch (RuntimeException e) {
      backend.completeExceptionally(SkepException.from(e));
    }
  }

  private void start() {
    try {
      HostingBackend started = factory.start(settings, this::engineStopped);
      WarmUp.run(started, settings);
      backend.complete(started);
    } catch (Throwable e) {
      backend.completeExceptionally(SkepException.from(e));
    }
  }

  private void engineStopped() {
    if (!stopping) {
      Runtime.getRuntime().halt(ENGINE_STOPPED);
    }
  }

  private void serve(Socket connection) throws IOException {
    connections.register();
    // The worker's end does not wait for a statement that is stuck.
    Runnable leave = new FutureTask<>(connections::arriveAndDeregister);
    try {
      GatewayConnection.serve(
          connection, () -> Futures.join(backend), new MemoryAdvice(settings)::addTo, leave);
    } finally {
      leave.run();
    }
  }

  private void stop(File temporaryDirectory) {
    stopping = true;
    CompletableFuture.delayedExecutor(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(1));
    try {
      boolean started = backend.isDone() && !backend.isCompletedExceptionally();
      if (started) {
        awaitStatements();
        backend.join().close();
      }
      List<String> tags = settings.get(LaunchSettings.APPLICATION_TAGS);
      YarnCluster.of(Optional.empty(), settings)
          .ifPresent(
              cluster ->
                  cluster.endApplications(
                      Set.of(tags.get(tags.size() - 1)),
                      started ? APPLICATION_GRACE : Duration.ZERO));
    } catch (RuntimeException e) {
      LOG.warn("Could not stop cleanly", e);
    } finally {
      FileUtil.fullyDelete(new File(settings.get(LaunchSettings.WORK_DIRECTORY)));
      FileUtil.fullyDelete(temporaryDirectory);
      Runtime.getRuntime().halt(0);
    }
  }

  /**
   * Waits a short time for running statements. If the gateway has died, they are being cancelled or
   * are finishing their commits.
   */
  private void awaitStatements() {
    try {
      connections.awaitAdvanceInterruptibly(
          connections.arriveAndDeregister(), STATEMENT_GRACE.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      LOG.warn("Some statements have not ended");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
