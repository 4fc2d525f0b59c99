package dev.skep.compiler.statement;

import dev.skep.compiler.syntax.TokenCursor;
import dev.skep.warehouse.table.StorageFormat;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * ROW FORMAT and STORED AS. What was not typed is null.
 *
 * @param serdeProperties those typed, or those that ROW FORMAT DELIMITED stands for
 */
public record FormatClause(
    @Nullable String serde, Map<String, String> serdeProperties, @Nullable StorageFormat storedAs) {
  /** Reads both clauses, either of which may be missing. */
  public static FormatClause parse(TokenCursor cursor) {
    return new FormatParser(cursor).clause();
  }

  /** The given format, changed by whatever the clauses say. */
  public StorageFormat applyTo(StorageFormat fallback) {
    StorageFormat files = storedAs == null ? fallback : storedAs;
    Map<String, String> properties = new HashMap<>(fallback.serdeProperties());
    properties.putAll(serdeProperties);
    return (serde == null ? files : files.withSerde(serde)).withSerdeProperties(properties);
  }
}
