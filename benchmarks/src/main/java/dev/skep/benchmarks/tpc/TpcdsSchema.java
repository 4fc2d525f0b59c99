package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TableShape.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.TPCDSSchema;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The 24 tables as Spark's query texts expect them, with the fact tables partitioned by date. */
final class TpcdsSchema {
  private static final Pattern COLUMN = Pattern.compile("`(\\w+)` (\\w+(?:\\([\\d, ]+\\))?)");
  private static final List<TableShape> TABLES = read();

  private TpcdsSchema() {}

  /** All tables, by name. */
  static List<TableShape> tables() {
    return TABLES;
  }

  /** A Scala trait gives its values to whatever implements it, through setters, in source order. */
  private static List<TableShape> read() {
    List<Map<?, ?>> values = new ArrayList<>();
    InvocationHandler setters =
        (proxy, method, arguments) -> {
          values.add(CollectionConverters.asJava((scala.collection.Map<?, ?>) arguments[0]));
          return null;
        };
    TPCDSSchema.$init$(
        (TPCDSSchema)
            Proxy.newProxyInstance(
                TPCDSSchema.class.getClassLoader(), new Class<?>[] {TPCDSSchema.class}, setters));
    Map<?, ?> columns = values.get(0);
    Map<?, ?> partitionColumns = values.get(1);
    return columns.entrySet().stream()
        .map(
            table ->
                new TableShape(
                    table.getKey().toString(),
                    fields(table.getValue().toString()),
                    Optional.ofNullable((Seq<?>) partitionColumns.get(table.getKey()))
                        .map(keys -> keys.head().toString().replace("`", ""))))
        .sorted(Comparator.comparing(TableShape::name))
        .toList();
  }

  /** Hive and Spark pad CHAR differently in expressions, so text columns are STRING. */
  private static List<Field> fields(String declarations) {
    return COLUMN
        .matcher(declarations)
        .results()
        .map(
            column ->
                new Field(
                    column.group(1), column.group(2).contains("CHAR") ? "STRING" : column.group(2)))
        .toList();
  }
}
