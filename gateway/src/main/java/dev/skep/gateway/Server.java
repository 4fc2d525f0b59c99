package dev.skep.gateway;

import dev.skep.api.backend.Tenants;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.gateway.discovery.Announcement;
import dev.skep.gateway.discovery.Discovery;
import dev.skep.gateway.startup.DataDirectory;
import dev.skep.gateway.startup.Logging;
import dev.skep.gateway.startup.ServerConfiguration;
import dev.skep.gateway.startup.TenantFolders;
import dev.skep.gateway.startup.TenantResolver;
import dev.skep.gateway.web.WebEndpoint;
import dev.skep.gateway.web.view.ServerParts;
import dev.skep.session.SessionManager;
import dev.skep.worker.Backends;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server. Its network threads keep the JVM alive until it is closed. */
public final class Server implements AutoCloseable {
  /** The parts, in the order in which they are closed. */
  private final Deque<AutoCloseable> parts;

  private final SessionManager sessions;
  private final WebEndpoint web;
  private final Optional<Discovery> discovery;
  private final String jdbcUrl;

  private Server(
      Deque<AutoCloseable> parts,
      SessionManager sessions,
      WebEndpoint web,
      Optional<Discovery> discovery,
      String jdbcUrl) {
    this.discovery = discovery;
    this.web = web;
    this.sessions = sessions;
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
      Authenticator authenticator = Authenticator.start(settings);
      parts.push(authenticator);
      Endpoints endpoints = Endpoints.bind(settings, authenticator);
      parts.push(endpoints);
      ExposureWarning.warning(settings, authenticator).ifPresent(log()::warn);
      WebEndpoint web = WebEndpoint.start(settings, authenticator);
      parts.push(web);
      Optional<Discovery> discovery = Discovery.connect(settings);
      discovery.ifPresent(parts::push);
      configuration.warnings().forEach(log()::warn);

      TenantFolders folders = new TenantFolders(configuration);
      Backends backends = Backends.start(settings, folders.validDefinitions());
      parts.push(backends);
      Tenants tenants = new TenantResolver(settings, folders, backends);
      SessionManager sessions = new SessionManager(settings, configuration.known(), tenants);
      parts.push(sessions);
      web.watchSpark(backends::isRestartingSpark);
      web.serve(
          new ServerParts(
              configuration, sessions, tenants, backends::workers, endpoints::urlsForClients));
      parts.push(web::beginStopping);
      endpoints.serve(sessions);
      parts.push(endpoints::stopAccepting);
      discovery.ifPresent(
          zooKeeper ->
              zooKeeper.register(
                  Announcement.of(settings, endpoints.binaryAddress(), endpoints.httpAddress())));
      log()
          .info(
              "Ready at {}, with data in {}",
              String.join(" and ", endpoints.jdbcUrls()),
              data.path());
      return new Server(parts, sessions, web, discovery, endpoints.jdbcUrls().get(0));
    } catch (RuntimeException e) {
      closeAll(parts);
      throw e;
    }
  }

  public String jdbcUrl() {
    return jdbcUrl;
  }

  /**
   * Leaves ZooKeeper, takes no more work, and waits a bounded time for what runs to finish and be
   * fetched. Clients can still connect for that.
   */
  public void drain() {
    discovery.ifPresent(Discovery::close);
    web.beginStopping();
    try {
      sessions.drain();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Cancels what runs, closes the sessions, stops the workers, and gives up the port and the data
   * directory.
   */
  @Override
  public void close() {
    if (!parts.isEmpty()) {
      discovery.ifPresent(Discovery::close);
      closeAll(parts);
      log().info("Stopped");
    }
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

  /** Returns the logger. It cannot be a field, since logging is configured during the start. */
  private static Logger log() {
    return LoggerFactory.getLogger(Server.class);
  }
}
