package dev.skep.api.backend;

import dev.skep.api.settings.Settings;

/** Starts the backend in this JVM. Found with {@link ServiceLoader}. */
public interface BackendFactory {
  /**
   * Returns once a query would be answered. The caller already owns the data directory.
   *
   * @throws SkepException with one line that says what to do, if it cannot start
   */
  Backend start(Settings serverSettings);
}
