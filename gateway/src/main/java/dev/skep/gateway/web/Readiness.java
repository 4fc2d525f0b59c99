package dev.skep.gateway.web;

import java.util.Locale;

/** Whether the server takes new work. */
enum Readiness {
  STARTING,
  READY,
  /** The server's Spark context has died. Statements wait for the next one. */
  RESTARTING_SPARK,
  STOPPING;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
