package dev.skep.api.hook;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Runs a site's hooks. Found with {@link ServiceLoader}; the defaults are those of a server without
 * any.
 */
public interface Hooks {
  static Hooks installed() {
    return ServiceLoader.load(Hooks.class, Hooks.class.getClassLoader())
        .findFirst()
        .orElseGet(() -> new Hooks() {});
  }

  /**
   * Returns the settings that a new session is to start with.
   *
   * @param server says where the hooks' classes are, which the client must not choose
   * @throws SkepException if the session is refused
   */
  default Settings sessionOpening(SessionState session, Settings server) {
    return session.settings();
  }

  /** Empty if no hook, and no audit log, follows a statement with these settings. */
  default Optional<StatementHooks> forStatement(Settings settings) {
    return Optional.empty();
  }

  /**
   * Adds to the audit log, if there is one, that the result of a finished statement could not be
   * read.
   */
  default void fetchFailed(StatementRequest request, String redactedText, SkepException error) {}

  /** The hooks around one statement. */
  interface StatementHooks {
    /**
     * Compiles with the hooks around each step. The statement that is returned runs with them too.
     */
    CompiledStatement prepare(
        StatementRequest request,
        StatementMonitor monitor,
        Compilation compilation,
        MetastoreAccess metastore);
  }

  /**
   * Empty if the session may see the whole catalog. The filter uses the calling thread's classes.
   */
  default Optional<CatalogFilter> filter(SessionState session, MetastoreAccess metastore) {
    return Optional.empty();
  }

  /** Loads a storage handler from the calling thread's classes; empty if the server cannot. */
  default Optional<StorageHandler> storageHandler(
      String className, SessionState session, MetastoreAccess metastore) {
    return Optional.empty();
  }
}
