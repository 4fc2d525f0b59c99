package dev.skep.api.backend;

import java.util.Locale;

/**
 * The JVM that runs a statement.
 *
 * @param reason a clause that says why
 */
public record Placement(Jvm jvm, String reason) {
  /** The kinds of JVM that have a backend. */
  public enum Jvm {
    SERVER,
    /** The home worker of a tenant. */
    TENANT_WORKER,
    /** The worker that impersonates the session's user. */
    USER_WORKER,
    /** A worker with the Spark that the session's settings ask for. */
    SPARK_WORKER;

    /** Its name in logs and pages, such as "spark worker". */
    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}
