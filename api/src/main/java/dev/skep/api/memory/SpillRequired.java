package dev.skep.api.memory;

/**
 * An operator that cannot spill has outgrown its memory, but the engine has another that can. The
 * engine catches this, and runs the query again with that one.
 */
public final class SpillRequired extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SpillRequired(String operator) {
    super("Too many rows are in memory for " + operator);
  }
}
