package dev.skep.api.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A column of a table or a result, or a field of a struct. */
public record Column(String name, HiveType type, @Nullable String comment) implements Serializable {
  public Column(String name, HiveType type) {
    this(name, type, null);
  }

  public static Column ofString(String name) {
    return new Column(name, HiveType.Primitive.STRING);
  }
}
