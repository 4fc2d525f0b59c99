package dev.skep.gateway.web.view;

import dev.skep.api.backend.Tenants;
import dev.skep.gateway.startup.ServerConfiguration;
import dev.skep.session.SessionManager;
import dev.skep.worker.pool.WorkerSummary;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The parts of a started server that the web port shows. */
public final class ServerParts {
  private final ServerConfiguration configuration;
  private final SessionManager sessions;
  private final Tenants tenants;
  private final Supplier<List<WorkerSummary>> workers;
  private final Function<String, List<String>> urls;

  /** The function gives the JDBC URLs for a client that knows this machine by the given name. */
  public ServerParts(
      ServerConfiguration configuration,
      SessionManager sessions,
      Tenants tenants,
      Supplier<List<WorkerSummary>> workers,
      Function<String, List<String>> urls) {
    this.configuration = configuration;
    this.sessions = sessions;
    this.tenants = tenants;
    this.workers = workers;
    this.urls = urls;
  }

  ServerConfiguration configuration() {
    return configuration;
  }

  public SessionManager sessions() {
    return sessions;
  }

  Tenants tenants() {
    return tenants;
  }

  public Supplier<List<WorkerSummary>> workers() {
    return workers;
  }

  public List<String> urls(String host) {
    return urls.apply(host);
  }
}
