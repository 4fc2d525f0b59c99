package dev.skep.api.state;

import dev.skep.api.settings.Settings;
import java.io.Serializable;
import java.util.Map;

/**
 * Everything that a statement may know of its session. A backend needs nothing else to serve it, so
 * a session can outlive an engine or move to another.
 *
 * @param id unique, and safe to use as a file name
 * @param settings the server's settings with the session's own on top
 * @param variables the {@code hivevar} namespace
 */
public record SessionState(
    String id,
    String user,
    String database,
    Settings settings,
    Map<String, String> variables,
    TemporaryObjects temporary)
    implements Serializable {
  public static final String DEFAULT_DATABASE = "default";

  public SessionState {
    variables = Map.copyOf(variables);
  }

  public static SessionState open(String id, String user, Settings settings) {
    return new SessionState(id, user, DEFAULT_DATABASE, settings, Map.of(), TemporaryObjects.NONE);
  }

  public SessionState withDatabase(String newDatabase) {
    return new SessionState(id, user, newDatabase, settings, variables, temporary);
  }

  public SessionState withSettings(Settings newSettings) {
    return new SessionState(id, user, database, newSettings, variables, temporary);
  }

  public SessionState withVariables(Map<String, String> newVariables) {
    return new SessionState(id, user, database, settings, newVariables, temporary);
  }

  SessionState withTemporary(TemporaryObjects newTemporary) {
    return new SessionState(id, user, database, settings, variables, newTemporary);
  }
}
