package dev.skep.api.memory;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import java.util.Locale;

/** How much of a JVM's heap one statement may hold, and all statements together. */
public record MemoryLimits(Limit statement, Limit total) {
  /** The percentage of a container's heap that is left after the framework's own buffers. */
  private static final int CONTAINER_PERCENT = 60;

  /** A number of bytes, and the key that an error names for raising it. */
  public record Limit(long bytes, String key) {
    private static Limit ofHeap(int percent, String key) {
      return new Limit(Runtime.getRuntime().maxMemory() / 100 * percent, key);
    }

    @Override
    public String toString() {
      return megabytes(bytes) + " (" + key + ")";
    }
  }

  /** The limits in the server or in a worker. */
  public static MemoryLimits of(Settings server) {
    return new MemoryLimits(
        Limit.ofHeap(
            server.get(MemorySettings.STATEMENT_PERCENT), MemorySettings.STATEMENT_PERCENT.key()),
        Limit.ofHeap(server.get(MemorySettings.TOTAL_PERCENT), MemorySettings.TOTAL_PERCENT.key()));
  }

  /** The limits in a YARN container, which only runs tasks, and whose heap the given key sets. */
  public static MemoryLimits ofContainer(String heapKey) {
    Limit limit = Limit.ofHeap(CONTAINER_PERCENT, heapKey);
    return new MemoryLimits(limit, limit);
  }

  SkepException pastStatementLimit(String operator, long needed) {
    return new SkepException(
        ErrorCode.OUT_OF_MEMORY,
        "Not enough memory for %s: the statement needs at least %s, and one statement may hold %s"
            .formatted(operator, megabytes(needed), statement));
  }

  SkepException pastTotal(String operator, long held) {
    return new SkepException(
        ErrorCode.OUT_OF_MEMORY,
        "Not enough memory for %s: all statements together may hold %s, and this one needed the most, %s"
            .formatted(operator, total, megabytes(held)));
  }

  /** The error for a statement that is blamed for a heap which unaccounted objects have filled. */
  public SkepException heapNearlyFull(String operator) {
    return new SkepException(
        ErrorCode.OUT_OF_MEMORY,
        "Not enough memory for %s: the heap is nearly full, and this statement seems to hold the most. One statement may hold %s"
            .formatted(operator, statement));
  }

  /** The error for a statement that the JVM has refused an allocation. */
  public SkepException heapFull(String operator) {
    return new SkepException(
        ErrorCode.OUT_OF_MEMORY,
        "Not enough memory for %s: it asked for more than the heap has room for. One statement may hold %s"
            .formatted(operator, statement));
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,d MB", Math.round(bytes / (double) (1 << 20)));
  }
}
