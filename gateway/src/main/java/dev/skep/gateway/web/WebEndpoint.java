package dev.skep.gateway.web;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.gateway.binary.ListenAddress;
import dev.skep.gateway.http.HttpPort;
import dev.skep.gateway.metrics.ServerMetrics;
import dev.skep.gateway.tls.Tls;
import dev.skep.gateway.web.view.ServerParts;
import java.io.IOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.server.Handler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The web port, from before the backend starts until after it has stopped. Jetty and Micrometer
 * load on a thread of their own, so that the server's start does not wait for them.
 */
public final class WebEndpoint implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebEndpoint.class);

  private record Listening(HttpPort port, ServerMetrics metrics) {}

  private final Settings settings;
  private final Authenticator authenticator;
  private final CompletableFuture<Optional<Listening>> listening = new CompletableFuture<>();
  private volatile @Nullable ServerParts parts;
  private volatile BooleanSupplier restartingSpark = () -> false;
  private volatile boolean stopping;

  private WebEndpoint(Settings settings, Authenticator authenticator) {
    this.settings = settings;
    this.authenticator = authenticator;
  }

  /**
   * Returns at once.
   *
   * @throws SkepException if the key store, or a port that the operator chose, cannot be used
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static WebEndpoint start(Settings settings, Authenticator authenticator) {
    WebEndpoint web = new WebEndpoint(settings, authenticator);
    if (settings.get(WebSettings.PORT) == 0) {
      web.listening.complete(Optional.empty());
      return web;
    }
    Optional<Tls> tls = Tls.forWeb(settings);
    ListenAddress address = ListenAddress.of(settings, WebSettings.HOST, WebSettings.PORT);
    if (web.portIsChosen()) {
      requireFree(address);
    }
    web.listening.completeAsync(
        () -> web.listen(address, tls), task -> Threads.named("web-start").newThread(task).start());
    return web;
  }

  private boolean portIsChosen() {
    return settings.given(WebSettings.PORT.key()).isPresent();
  }

  /**
   * Checks the port early. Jetty's failure would be reported only after the backend has started.
   */
  private static void requireFree(ListenAddress address) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(address.wanted());
    } catch (IOException e) {
      throw address.cannotListen(e);
    }
  }

  private Optional<Listening> listen(ListenAddress address, Optional<Tls> tls) {
    HttpPort port;
    try {
      port = HttpPort.bind("web", address, tls, settings);
    } catch (SkepException e) {
      if (portIsChosen() || !(e.getCause() instanceof BindException)) {
        throw e;
      }
      LOG.warn("Starting without the console, /metrics, /health and /ready. {}", e.getMessage());
      return Optional.empty();
    }
    ServerMetrics metrics = new ServerMetrics(() -> readiness() == Readiness.READY);
    port.serve(
        new Handler.Sequence(
            new MonitorHandler(this::readiness, metrics),
            new ConsoleGate(
                settings,
                authenticator,
                new ConsoleHandler(
                    settings, authenticator, this::readiness, () -> Optional.ofNullable(parts)))));
    LOG.info(
        "The console is at {}://{}:{}/",
        tls.isPresent() ? "https" : "http",
        settings.get(WebSettings.HOST),
        port.address().getPort());
    return Optional.of(new Listening(port, metrics));
  }

  private Readiness readiness() {
    if (stopping || parts == null) {
      return stopping ? Readiness.STOPPING : Readiness.STARTING;
    }
    return restartingSpark.getAsBoolean() ? Readiness.RESTARTING_SPARK : Readiness.READY;
  }

  /**
   * Shows the parts from now on, and says that the server is ready.
   *
   * @throws SkepException if the port could not be opened after all
   */
  public void serve(ServerParts started) {
    try {
      listening
          .join()
          .ifPresent(open -> open.metrics().watch(started.sessions(), started.workers()));
    } catch (CompletionException e) {
      throw SkepException.from(requireNonNullElse(e.getCause(), e));
    }
    parts = started;
  }

  /** Says that the server is not ready whenever its Spark context is being replaced. */
  public void watchSpark(BooleanSupplier isRestarting) {
    restartingSpark = isRestarting;
  }

  /** Says that the server takes no more work. The console goes on showing what is left. */
  public void beginStopping() {
    stopping = true;
  }

  @Override
  public void close() {
    listening
        .exceptionally(failure -> Optional.empty())
        .join()
        .ifPresent(
            open -> {
              open.port().close();
              open.metrics().close();
            });
  }
}
