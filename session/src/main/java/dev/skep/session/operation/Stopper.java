package dev.skep.session.operation;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Setting;
import java.time.Duration;

/**
 * Who or what cancelled a statement or closed a session.
 *
 * @param name words that can follow "cancelled by" or "closed by"
 */
public record Stopper(String name) {
  public static final Stopper CLIENT = new Stopper("its client");
  public static final Stopper DISCONNECT = new Stopper("the loss of its client's connection");
  public static final Stopper SHUTDOWN = new Stopper("the server's shutdown");

  /** The error of a statement that was stopped. */
  static final class Stopped extends SkepException {
    private static final long serialVersionUID = 1;

    private final String by;

    private Stopped(ErrorCode code, String message, String by) {
      super(code, message);
      this.by = by;
    }

    Stopper stopper() {
      return new Stopper(by);
    }
  }

  public static Stopper inConsole(String viewer) {
    return new Stopper(viewer + " in the console");
  }

  public static Stopper killQuery(String user) {
    return new Stopper(user + " with KILL QUERY");
  }

  /** The server, for something that nobody has used for as long as the setting allows. */
  public static Stopper idleness(Setting<Duration> limit) {
    return new Stopper("the server for being idle too long (" + limit.key() + ")");
  }

  /** The same stopper, as it stops the statements of a session that it closes. */
  public Stopper closingSession() {
    return new Stopper("the closing of its session by " + name);
  }

  /** Whether it is the statement's own client, which may have closed the whole session. */
  boolean isClient() {
    return equals(CLIENT) || equals(CLIENT.closingSession());
  }

  SkepException cancellation() {
    return new Stopped(ErrorCode.CANCELLED, "Query was cancelled by " + name, name);
  }

  static SkepException timeout(Duration limit) {
    return new Stopped(
        ErrorCode.TIMED_OUT,
        "Query timed out after " + limit.toSeconds() + " seconds",
        "its timeout of " + limit.toSeconds() + " s");
  }
}
