package dev.skep.api.backend;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import java.util.ServiceLoader;

/** Starts the backend in this JVM. Found with {@link ServiceLoader}. */
public interface BackendFactory {
  /**
   * Gives this JVM the server's identity on the cluster. Call it before anything else that uses
   * Hadoop.
   *
   * @throws SkepException if the keytab does not serve
   */
  void logIn(Settings serverSettings);

  /** As {@link #logIn(Settings)}, for a worker that has no keytab. */
  void logIn(Settings workerSettings, Delegation delegation);

  /** Hands such a worker, and its executors, newer tokens. */
  void replaceTokens(Delegation delegation);

  /**
   * Returns once a query would be answered. The caller already owns the data directory.
   *
   * @throws SkepException with one line that says what to do, if it cannot start
   */
  HostingBackend start(Settings serverSettings);

  /**
   * Starts the backend of a worker, which is told if its Spark on YARN dies, as it does when the
   * application is killed. A local Spark is replaced instead.
   */
  HostingBackend start(Settings serverSettings, Runnable onEngineStop);

  /**
   * Whether the engine that a session's settings choose runs its jobs on the JVM's Spark context.
   */
  boolean usesSpark(Settings session);

  static BackendFactory load() {
    return ServiceLoader.load(BackendFactory.class)
        .findFirst()
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.REFUSED,
                    "No backend is on the class path; start the server with bin/skep"));
  }
}
