package dev.skep.warehouse.format.record;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Setting;
import dev.skep.api.settings.Settings;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.StorageFormat;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.TableName;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * All that the metastore and the session say about what is in some files.
 *
 * @param properties the SerDe's and the table's, merged as Hive merges them
 */
public record Layout(
    TableName table,
    StorageFormat format,
    List<Column> columns,
    Map<String, String> properties,
    Settings settings)
    implements Serializable {

  public Layout {
    columns = List.copyOf(columns);
    properties = Map.copyOf(properties);
  }

  /** The layout of a table's own files, or of a partition's. */
  public static Layout of(Table table, Storage storage, Settings settings) {
    Map<String, String> properties = new HashMap<>(table.storage().format().serdeProperties());
    properties.putAll(storage.format().serdeProperties());
    properties.putAll(table.properties());
    return new Layout(
        table.name(),
        storage.format(),
        storage.columns(),
        properties,
        FormatSettings.concerningFiles(settings));
  }

  public Layout withColumns(List<Column> newColumns) {
    return new Layout(table, format, newColumns, properties, settings);
  }

  public HiveType type(int column) {
    return columns.get(column).type();
  }

  public String property(String key, String otherwise) {
    return properties.getOrDefault(key, otherwise);
  }

  public boolean flag(String key) {
    return Boolean.parseBoolean(properties.get(key));
  }

  /** A key that either the table or the session may give. The table wins. */
  public Optional<String> option(String key) {
    return Optional.ofNullable(properties.get(key)).or(() -> settings.given(key));
  }

  /** A setting that a table property of the same name overrides. */
  public <T> T get(Setting<T> setting) {
    try {
      return setting.parse(option(setting.key()).orElse(setting.defaultText()));
    } catch (SkepException e) {
      throw badProperty(setting.key(), setting.type().description());
    }
  }

  /** Refuses a property's value. */
  public SkepException badProperty(String key, String expected) {
    return new SkepException(
        ErrorCode.INVALID_STATEMENT,
        "The property %s of table %s must be %s, but is '%s'"
            .formatted(key, table, expected, option(key).orElse("")));
  }

  /** The properties as Hive hands them to a SerDe or an output format. */
  public Properties hiveProperties() {
    Properties result = new Properties();
    result.putAll(properties);
    result.setProperty("name", table.toString());
    result.setProperty("serialization.lib", format.serde());
    result.setProperty("columns", columns.stream().map(Column::name).collect(joining(",")));
    result.setProperty(
        "columns.types",
        columns.stream().map(column -> column.type().toString()).collect(joining(":")));
    result.setProperty(
        "columns.comments",
        columns.stream()
            .map(column -> requireNonNullElse(column.comment(), ""))
            .collect(joining("\0")));
    return result;
  }

  /** A private copy of the configuration, with the session's keys and the table's on top. */
  public JobConf jobConf(Configuration base) {
    JobConf job = new JobConf(base);
    job.setClassLoader(Thread.currentThread().getContextClassLoader());
    settings.values().forEach(job::set);
    Properties all = hiveProperties();
    all.stringPropertyNames().forEach(key -> job.set(key, all.getProperty(key)));
    return job;
  }
}
