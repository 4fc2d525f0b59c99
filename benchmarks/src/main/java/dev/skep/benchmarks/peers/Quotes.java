package dev.skep.benchmarks.peers;

/** Quotes text for standard SQL. */
final class Quotes {
  private Quotes() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
