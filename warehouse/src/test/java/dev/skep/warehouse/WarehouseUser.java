package dev.skep.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.TableName;
import dev.skep.api.catalog.WriteMode;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.session.SessionCatalog;
import dev.skep.warehouse.commit.DirectoryDdl;
import dev.skep.warehouse.commit.ReadSet;
import dev.skep.warehouse.commit.StagedWrite;
import dev.skep.warehouse.table.Destination;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.StagedFile;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.TableSnapshot;
import dev.skep.warehouse.tableformat.StatementTables;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Uses a warehouse as statements would. Each row is one line of text in a file. */
public record WarehouseUser(Warehouse warehouse, SessionState session, SessionCatalog catalog) {
  public static final Column VALUE = Column.ofString("value");
  public static final Column KEY = Column.ofString("k");

  private static final AtomicInteger NAMES = new AtomicInteger();

  public static Settings settingsIn(java.nio.file.Path dataDirectory) {
    return Settings.DEFAULTS.with(DataSettings.DATA_DIR.key(), dataDirectory.toString());
  }

  public static WarehouseUser of(Warehouse warehouse) {
    return of(
        warehouse, SessionState.open(UUID.randomUUID().toString(), "tester", Settings.DEFAULTS));
  }

  public static WarehouseUser of(Warehouse warehouse, SessionState session) {
    return new WarehouseUser(warehouse, session, warehouse.catalog(session));
  }

  /** A text table with a fresh name, not yet created. */
  public static Table definition(Table.Kind kind, Column... keys) {
    return new Table(
        new TableName("default", "t" + NAMES.incrementAndGet()),
        kind,
        "tester",
        0,
        new Storage(List.of(VALUE), null, StorageFormat.TEXT, null),
        List.of(keys),
        Map.of(),
        null);
  }

  public static Destination directory(Path path) {
    return new Destination.Directory(path, definition(Table.Kind.EXTERNAL));
  }

  public static Table at(Table table, Object location) {
    return table.withStorage(table.storage().withLocation(location.toString()));
  }

  public static Partition partitionOf(Table table, String... values) {
    return new Partition(List.of(values), table.storage().withLocation(null), Map.of(), 0);
  }

  /** The same session's next statement. */
  public WarehouseUser next() {
    SessionState state = session;
    for (SessionChange change : catalog.changes()) {
      state = change.applyTo(state);
    }
    return of(warehouse, state);
  }

  public WarehouseUser with(String key, String value) {
    return of(warehouse, session.withSettings(session.settings().with(key, value)));
  }

  public Table create(Column... keys) {
    return create(definition(Table.Kind.MANAGED, keys));
  }

  public Table create(Table table) {
    return catalog.createTable(table, List.of());
  }

  public Table reread(Table table) {
    return catalog.requireTable(table.name());
  }

  public StagedWrite stage(Destination destination) {
    return tables(new Cancellation()).stage(destination, session.settings());
  }

  public StatementTables tables(Cancellation cancellation) {
    return new StatementTables(
        warehouse.tableFormats(), catalog, cancellation, new StatementScope());
  }

  public StagedWrite stage(Table table, WriteMode mode) {
    return stage(new Destination.ExistingTable(table, Map.of(), mode));
  }

  /** Stages a row such as {@code a/b/text}: the partition's values, then the line. */
  public StagedFile file(StagedWrite write, String row) {
    List<String> parts = List.of(row.split("/", -1));
    Path path =
        put(new Path(write.directory(), UUID.randomUUID().toString()), parts.get(parts.size() - 1));
    return new StagedFile(path, parts.subList(0, parts.size() - 1), StagedFile.NO_BUCKET, "", 1, 0);
  }

  public void write(Destination destination, String... rows) {
    try (StagedWrite write = stage(destination)) {
      write.commit(Arrays.stream(rows).map(row -> file(write, row)).toList(), ReadSet.empty());
    }
  }

  public void append(Table table, String... rows) {
    write(new Destination.ExistingTable(table, Map.of(), WriteMode.APPEND), rows);
  }

  public void overwrite(Table table, String... rows) {
    write(new Destination.ExistingTable(table, Map.of(), WriteMode.OVERWRITE), rows);
  }

  /** Runs DDL as a statement does, with the lease of each table. */
  public void ddl(List<Table> tables, Consumer<DirectoryDdl> change) {
    if (tables.isEmpty()) {
      change.accept(warehouse.directoryDdl(catalog, new Cancellation()));
      return;
    }
    warehouse.exclusively(
        catalog,
        tables.get(0),
        new Cancellation(),
        () -> {
          ddl(tables.subList(1, tables.size()), change);
          return true;
        });
  }

  public void rename(Table table, TableName name) {
    ddl(List.of(table), ddl -> ddl.renames().renameTable(table, table.withName(name)));
  }

  public void drop(Table table) {
    ddl(List.of(table), ddl -> ddl.drops().dropTable(table, Disposal.PURGE));
  }

  public TableSnapshot snapshot(Table table) {
    return tables(new Cancellation()).open(table).scan(PartitionFilter.ALL);
  }

  /** The rows, spelled as {@link #file} takes them, in order. */
  public List<String> rows(Table table) {
    return snapshot(table).partitions().stream()
        .flatMap(
            listed ->
                listed.files().stream()
                    .flatMap(file -> text(file.path()).lines())
                    .map(
                        line ->
                            listed.partition().values().stream()
                                    .map(value -> value + "/")
                                    .collect(joining())
                                + line))
        .sorted()
        .toList();
  }

  public Path put(Path file, String line) {
    try (OutputStream out = fileSystem(file).create(file)) {
      out.write((line + "\n").getBytes(UTF_8));
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void delete(Path path) {
    try {
      warehouse.files().delete(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(Path file) {
    try (InputStream in = fileSystem(file).open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every file and empty directory below a directory, hidden or not. */
  public List<String> tree(Path directory) {
    try {
      List<String> found = new ArrayList<>();
      for (FileStatus entry : fileSystem(directory).listStatus(directory)) {
        String name = entry.getPath().getName();
        List<String> below = entry.isDirectory() ? tree(entry.getPath()) : List.of();
        found.addAll(
            below.isEmpty()
                ? List.of(name)
                : below.stream().map(rest -> name + "/" + rest).toList());
      }
      return found.stream().sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> tree(Table table) {
    return tree(table.storage().path());
  }

  public boolean exists(Path path) {
    try {
      return fileSystem(path).exists(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public FileSystem fileSystem(Path path) throws IOException {
    return path.getFileSystem(warehouse.hadoopConf());
  }
}
