package dev.skep.warehouse.commit;

/** What a write does with the files that are already there. */
public enum WriteMode {
  APPEND,
  OVERWRITE
}
