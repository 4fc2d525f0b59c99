package dev.skep.api.state;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tables and functions that exist in one session only.
 *
 * @param tables by {@code database.table}; the definition is text that only the warehouse reads
 * @param functions by lower-case name
 */
public record TemporaryObjects(Map<String, String> tables, Map<String, TemporaryFunction> functions)
    implements Serializable {
  public static final TemporaryObjects NONE = new TemporaryObjects(Map.of(), Map.of());

  public TemporaryObjects {
    tables = Map.copyOf(tables);
    functions = Map.copyOf(functions);
  }

  TemporaryObjects withTable(String name, @Nullable String definition) {
    return new TemporaryObjects(replaced(tables, name, definition), functions);
  }

  TemporaryObjects withFunction(String name, @Nullable TemporaryFunction function) {
    return new TemporaryObjects(tables, replaced(functions, name, function));
  }

  private static <V> Map<String, V> replaced(Map<String, V> map, String key, @Nullable V value) {
    Map<String, V> copy = new HashMap<>(map);
    copy.compute(key, (name, old) -> value);
    return copy;
  }
}
