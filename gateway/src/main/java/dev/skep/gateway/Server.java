package dev.skep.gateway;

import dev.skep.api.backend.Backend;
import dev.skep.api.backend.BackendFactory;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.binary.BinaryEndpoint;
import dev.skep.gateway.rpc.RpcProcessor;
import dev.skep.gateway.startup.DataDirectory;
import dev.skep.gateway.startup.Logging;
import dev.skep.gateway.startup.ServerConfiguration;
import dev.skep.session.SessionManager;
import java.util.Deque;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server. Its network threads keep the JVM alive until it is closed. */
public final class Server implements AutoCloseable {
  /** The parts, in the order in which they are closed. */
  private final Deque<AutoCloseable> parts;

  private final String jdbcUrl;

  private Server(Deque<AutoCloseable> parts, String jdbcUrl) {
    this.parts = parts;
    this.jdbcUrl = jdbcUrl;
  }

  /**
   * Returns once a query would be answered. Whatever can be refused quickly is checked before the
   * slow start of the backend.
   *
   * @throws SkepException with one line that says what to do
   */
  public static Server start(ServerConfiguration configuration) {
    Settings settings = configuration.settings();
    Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
    try {
      DataDirectory data = DataDirectory.claim(settings.get(DataSettings.DATA_DIR));
      parts.push(data);
      Logging.start(data.logs(), configuration.directory());
      BinaryEndpoint endpoint = BinaryEndpoint.bind(settings);
      parts.push(endpoint);
      configuration.warnings().forEach(log()::warn);

      Backend backend =
          ServiceLoader.load(BackendFactory.class)
              .findFirst()
              .orElseThrow(
                  () ->
                      new SkepException(
                          ErrorCode.REFUSED,
                          "No backend is on the class path; start the server with bin/skep"))
              .start(settings);
      parts.push(backend);
      SessionManager sessions = new SessionManager(settings, configuration.known(), backend);
      parts.push(sessions);
      endpoint.serve(new RpcProcessor(sessions, settings));
      parts.push(endpoint::stopAccepting);
      log().info("Ready at {}, with data in {}", endpoint.jdbcUrl(), data.path());
      return new Server(parts, endpoint.jdbcUrl());
    } catch (RuntimeException e) {
      closeAll(parts);
      throw e;
    }
  }

  public String jdbcUrl() {
    return jdbcUrl;
  }

  /** Cancels what runs, closes the sessions, and gives up the port and the data directory. */
  @Override
  public void close() {
    closeAll(parts);
    log().info("Stopped");
  }

  private static void closeAll(Deque<AutoCloseable> parts) {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        log().warn("Could not stop cleanly", e);
      }
    }
  }

  /** Not a field, since logging is set up only once the data directory is known. */
  private static Logger log() {
    return LoggerFactory.getLogger(Server.class);
  }
}
