package dev.skep.warehouse.catalog;

/** What a drop does with the files of a table that {@code ownsData()}. Other tables keep theirs. */
public enum Disposal {
  /** Moves them to Hadoop's trash if that is on, and otherwise deletes them. */
  TRASH,
  /** Deletes them, as {@code PURGE} asks. */
  PURGE,
  /** Leaves them. */
  KEEP
}
