package dev.skep.benchmarks.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's name and columns, and the statements that Skep, Hive and Spark all accept for it. */
public record TableShape(String name, List<Field> fields, Optional<String> partitionKey) {
  /** A column, with its type in HiveQL. */
  public record Field(String name, String type) {
    @Override
    public String toString() {
      return "`" + name + "` " + type;
    }
  }

  /** The same columns, in the order in which they were generated, under another name. */
  public TableShape unpartitioned(String otherName) {
    return new TableShape(otherName, fields, Optional.empty());
  }

  /** What follows CREATE TABLE, up to the storage clauses. */
  public String definition() {
    return "`"
        + name
        + "` "
        + parenthesize(storedFields())
        + partitionKey
            .map(key -> " PARTITIONED BY " + parenthesize(fields.stream().filter(this::isKey)))
            .orElse("");
  }

  /** Replaces the table's rows with those of a table that has the same columns. */
  public String insertFrom(TableShape source) {
    String columns = storedFields().map(field -> "`" + field.name() + "`").collect(joining(", "));
    // DISTRIBUTE BY gives each partition one file; SORT BY keeps one of them open at a time.
    return partitionKey
        .map(
            key ->
                "INSERT OVERWRITE TABLE `%1$s` PARTITION (`%4$s`) SELECT %2$s, `%4$s` FROM `%3$s` DISTRIBUTE BY `%4$s` SORT BY `%4$s`"
                    .formatted(name, columns, source.name, key))
        .orElse(
            "INSERT OVERWRITE TABLE `%s` SELECT %s FROM `%s`"
                .formatted(name, columns, source.name));
  }

  /** The columns in the order in which a query sees them, which has the partition key last. */
  public List<Field> columns() {
    return Stream.concat(storedFields(), fields.stream().filter(this::isKey)).toList();
  }

  private Stream<Field> storedFields() {
    return fields.stream().filter(field -> !isKey(field));
  }

  private boolean isKey(Field field) {
    return partitionKey.equals(Optional.of(field.name()));
  }

  private static String parenthesize(Stream<Field> fields) {
    return fields.map(Field::toString).collect(joining(", ", "(", ")"));
  }
}
