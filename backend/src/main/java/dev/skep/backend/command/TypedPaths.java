package dev.skep.backend.command;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import org.apache.hadoop.fs.Path;

/** Paths as users type them. */
public final class TypedPaths {
  private TypedPaths() {}

  public static Path parse(String text) {
    try {
      return new Path(text);
    } catch (IllegalArgumentException e) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Invalid path '" + text + "': " + e.getMessage(), e);
    }
  }

  /** For SET LOCATION, which Hive gives nothing to be relative to. */
  public static String requireAbsolute(String text) {
    if (!parse(text).isAbsolute()) {
      throw new SkepException(
          ErrorCode.LOCATION_NOT_ABSOLUTE,
          text + " is not absolute. Please specify a complete absolute uri.");
    }
    return text;
  }
}
