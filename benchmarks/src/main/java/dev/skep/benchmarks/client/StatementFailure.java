package dev.skep.benchmarks.client;

/** A server refused a statement, did not answer in time, or could not be reached. */
public final class StatementFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_REASON = 300;

  StatementFailure(String label, String reason, Throwable cause) {
    super(label + ": " + abridge(reason), cause);
  }

  /** Servers append stack traces and whole plans. */
  private static String abridge(String reason) {
    String line = reason.strip().lines().findFirst().orElse("");
    return line.length() <= LONGEST_REASON ? line : line.substring(0, LONGEST_REASON) + "...";
  }
}
