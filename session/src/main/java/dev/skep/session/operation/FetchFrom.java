package dev.skep.session.operation;

/** Where a fetch starts. */
public enum FetchFrom {
  START,
  CURRENT_POSITION
}
