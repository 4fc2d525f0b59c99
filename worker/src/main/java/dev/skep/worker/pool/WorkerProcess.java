package dev.skep.worker.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Delegation;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.launch.Secret;
import dev.skep.api.launch.Threads;
import dev.skep.api.security.PrivateFiles;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.SparkResources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker's JVM. Its settings, secret and tokens go in through its standard input, whose end tells
 * it to stop; its output goes to the server's log.
 */
final class WorkerProcess {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerProcess.class);

  /** A shell's status for a process that SIGKILL has ended. */
  private static final int KILLED = 137;

  private final String name;
  private final LaunchSpec launch;
  private final List<String> tags;
  private final Path directory;

  /**
   * The worker's {@code java.io.tmpdir}. Libraries unpack native code there, over 100 MB for Comet,
   * and remove it only in shutdown hooks, which a worker never runs. It is not in {@link
   * #directory}, whose disk may forbid running code.
   */
  private final Path temporaryDirectory =
      Path.of(System.getProperty("java.io.tmpdir"), "skep-worker-" + UUID.randomUUID());

  private final Secret secret = Secret.random();
  private final CompletableFuture<Integer> port = new CompletableFuture<>();
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private volatile @Nullable Process process;
  private volatile String lastOutput = "";

  /**
   * Takes the tags for the worker's YARN applications. The last is unique to this worker, and also
   * names its directory.
   */
  WorkerProcess(String name, LaunchSpec launch, List<String> tags) {
    this.name = name;
    this.launch = launch;
    this.tags = tags;
    this.directory = launch.tenant().workDirectories().resolve(tags.get(tags.size() - 1));
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void start() {
    Settings settings =
        launch
            .allocation()
            .replaceIn(launch.tenant().settings())
            .with(LaunchSettings.APPLICATION_TAGS.key(), String.join(",", tags))
            .with(LaunchSettings.GATEWAY_PID.key(), String.valueOf(ProcessHandle.current().pid()))
            .with(LaunchSettings.WORK_DIRECTORY.key(), directory.toString())
            .with(WorkerSettings.WARM.key(), String.valueOf(launch.warm()));
    Settings configured =
        launch
            .provisioner()
            .map(provisioner -> provisioner.configure(settings, launch))
            .orElse(settings);
    Delegation delegation = launch.provisioner().map(WorkerProvisioner::delegate).orElse(null);
    try {
      Process started =
          WorkerCommand.of(
                  launch,
                  PrivateFiles.directory(directory),
                  PrivateFiles.directory(temporaryDirectory))
              .start();
      process = started;
      Threads.named(name + "-output").newThread(() -> readOutput(started)).start();
      started.onExit().thenAccept(gone -> exitStatus.complete(gone.exitValue()));
      ObjectOutputStream orders = new ObjectOutputStream(started.getOutputStream());
      orders.writeObject(
          new WorkerMain.Orders(secret, configured, temporaryDirectory.toFile(), delegation));
      orders.flush();
      if (delegation != null) {
        Threads.named(name + "-tokens")
            .newThread(
                () ->
                    launch
                        .provisioner()
                        .orElseThrow()
                        .renewTokens(delegation, next -> send(next, orders), exitStatus))
            .start();
      }
    } catch (IOException e) {
      throw SkepException.couldNot("start a worker; check " + WorkerSettings.JAVA_OPTIONS.key(), e);
    }
  }

  private void send(Delegation delegation, ObjectOutputStream orders) {
    try {
      orders.reset();
      orders.writeObject(delegation);
      orders.flush();
    } catch (IOException e) {
      LOG.debug("{} is ending, and needs no tokens", name, e);
    }
  }

  private void readOutput(Process started) {
    try (BufferedReader output = started.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (!port.isDone() && line.startsWith(WorkerMain.PORT_LINE)) {
          port.complete(Integer.valueOf(line.substring(WorkerMain.PORT_LINE.length())));
        } else {
          lastOutput = line;
          LOG.info("{}: {}", name, line);
        }
      }
    } catch (IOException e) {
      LOG.debug("The output of {} has ended", name, e);
    }
  }

  OptionalLong pidIfStarted() {
    return process == null ? OptionalLong.empty() : OptionalLong.of(pid());
  }

  long pid() {
    return requireNonNull(process).pid();
  }

  CompletableFuture<?> whenListening() {
    return port;
  }

  CompletableFuture<?> whenExited() {
    return exitStatus;
  }

  Socket connect() throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port.join()));
      socket.setTcpNoDelay(true);
      socket.getOutputStream().write(secret.bytes());
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Finishes the sentence "The worker ...", for a process that has ended by itself. */
  String describeExit(Supplier<Optional<String>> applicationEnd) {
    int status = exitStatus.join();
    String memory =
        SparkResources.DRIVER_MEMORY.key() + " (now " + launch.allocation().heapMb() + "m)";
    return switch (status) {
      case WorkerMain.OUT_OF_MEMORY -> "ran out of memory; raise " + memory;
      case WorkerMain.ENGINE_STOPPED ->
          applicationEnd.get().orElse("ended because its Spark stopped; see the server's log");
      case KILLED -> "was killed (SIGKILL). If the machine is short of memory, lower " + memory;
      default ->
          "exited with status "
              + status
              + (port.isDone() ? "; see the server's log" : " before it started: " + lastOutput);
    };
  }

  /** Returns when the process and its files are gone. */
  void stop() {
    Process running = process;
    if (running != null) {
      List<ProcessHandle> scripts = running.descendants().toList();
      try {
        running.getOutputStream().close();
      } catch (IOException e) {
        LOG.debug("{} had ended already", name, e);
      }
      running
          .onExit()
          .completeOnTimeout(running, WorkerMain.LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)
          .join();
      running.destroyForcibly().onExit().join();
      scripts.forEach(ProcessHandle::destroyForcibly);
    }
    FileUtil.fullyDelete(directory.toFile());
    FileUtil.fullyDelete(temporaryDirectory.toFile());
  }
}
