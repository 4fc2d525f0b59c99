package dev.skep.api.backend;

import dev.skep.api.settings.Settings;
import java.util.Optional;

/** Finds the tenant that a new session belongs to. */
@FunctionalInterface
public interface Tenants {
  /**
   * Finds the user's tenant.
   *
   * @param wanted the name that the client gave, or empty
   * @throws SkepException if there is not exactly one, or its files are faulty
   */
  Tenant of(String user, String wanted);

  /** The settings of the tenant with this name, unless it has been removed or cannot be served. */
  default Optional<Settings> settingsOf(String name) {
    return Optional.empty();
  }
}
