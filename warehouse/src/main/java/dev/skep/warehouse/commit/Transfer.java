package dev.skep.warehouse.commit;

/** What LOAD DATA does with its source files. */
public enum Transfer {
  COPY,
  MOVE
}
