package dev.skep.api.backend;

/**
 * What a statement, or a part of it, has used so far.
 *
 * @param rowsRead from tables, by every attempt of every task
 * @param bytesRead from the files of tables
 * @param rowsReturned the rows of a query's result, whether or not the client has fetched them
 * @param cpuNanos in every JVM that worked for the statement
 * @param peakMemoryBytes the most that it has held in one JVM
 */
public record Usage(
    long rowsRead, long bytesRead, long rowsReturned, long cpuNanos, long peakMemoryBytes) {
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0);

  public static Usage returning(long rows) {
    return new Usage(0, 0, rows, 0, 0);
  }

  /** Adds the counts of another part, and keeps the higher of the two peaks. */
  public Usage plus(Usage other) {
    return new Usage(
        rowsRead + other.rowsRead,
        bytesRead + other.bytesRead,
        rowsReturned + other.rowsReturned,
        cpuNanos + other.cpuNanos,
        Math.max(peakMemoryBytes, other.peakMemoryBytes));
  }
}
