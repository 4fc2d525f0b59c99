package dev.skep.compiler.function;

/** Where a function may stand in a query. */
public enum FunctionKind {
  SCALAR,
  AGGREGATE,
  /** Only with OVER. */
  WINDOW,
  /** Generates rows. */
  TABLE
}
