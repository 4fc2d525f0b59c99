package dev.skep.warehouse.catalog.session;

import static java.util.Objects.requireNonNull;

import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.api.state.TableParts;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.Constraints;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.DroppedFiles;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.TableCatalog;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.files.ServerDirectories;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A session's temporary tables as one statement sees and changes them. Their files are in the
 * session's directory.
 */
final class TemporaryTables implements TableCatalog {
  private final Map<String, TableParts> original;

  /** The tables that the statement has read, as they were, by their ids. */
  private final Map<String, TemporaryTable> decoded = new ConcurrentHashMap<>();

  /** What the statement has put under each name; empty if it has dropped or renamed the table. */
  private final Map<String, Optional<TemporaryTable>> changed = new ConcurrentHashMap<>();

  private final Supplier<Path> directory;
  private final FileSystems files;
  private final DroppedFiles dropped;

  TemporaryTables(SessionState session, FileSystems files, ServerDirectories directories) {
    this.original = session.temporary().tables();
    this.directory = () -> directories.makeForSession(session.id());
    this.files = files;
    this.dropped = new DroppedFiles(files, directories);
  }

  /** Drops come first, since they may free a name. */
  List<SessionChange> changes() {
    Map<String, TemporaryTable> kept = new HashMap<>();
    changed.values().forEach(table -> table.ifPresent(each -> kept.put(each.id(), each)));
    List<SessionChange> changes = new ArrayList<>();
    for (String name : changed.keySet()) {
      TableParts stored = original.get(name);
      if (stored != null && !kept.containsKey(stored.id())) {
        changes.add(new SessionChange.DropTemporaryTable(stored.id()));
      }
    }
    kept.values().forEach(table -> changes.add(changeTo(table)));
    return List.copyOf(changes);
  }

  private SessionChange changeTo(TemporaryTable after) {
    String name = after.table().name().toString();
    TemporaryTable before = decoded.get(after.id());
    if (before == null) {
      return new SessionChange.CreateTemporaryTable(name, TemporaryTableParts.encode(after));
    }
    String oldName = before.table().name().toString();
    return new SessionChange.AlterTemporaryTable(
        after.id(),
        name.equals(oldName) ? null : name,
        TemporaryTableParts.edits(requireNonNull(original.get(oldName)), before, after));
  }

  List<String> names(String database) {
    String prefix = database.toLowerCase(Locale.ROOT) + ".";
    return Stream.concat(original.keySet().stream(), changed.keySet().stream())
        .distinct()
        .filter(name -> !changed.containsKey(name) || changed.get(name).isPresent())
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .toList();
  }

  Optional<Table> table(TableName name) {
    return find(name).map(TemporaryTable::table);
  }

  Path newLocation() {
    return Locations.child(directory.get(), UUID.randomUUID().toString());
  }

  @Override
  public Table createTable(Table table, List<Constraint> constraints) {
    requireFree(table.name());
    Table created =
        new Table(
            table.name(),
            table.kind(),
            table.owner(),
            Instant.now().getEpochSecond(),
            placed(table.storage(), newLocation()),
            table.partitionColumns(),
            table.properties(),
            null);
    save(
        new TemporaryTable(
            UUID.randomUUID().toString(),
            created,
            new TreeMap<>(),
            new ArrayList<>(Constraints.admitted(table.name(), List.of(), constraints)),
            new HashMap<>()));
    return created;
  }

  @Override
  public void alterTable(Table before, Table after) {
    TemporaryTable old = require(before);
    if (!before.name().equals(after.name())) {
      requireFree(after.name());
      changed.put(before.name().toString(), Optional.empty());
    }
    save(
        new TemporaryTable(
            old.id(),
            after,
            old.partitions(),
            new ArrayList<>(Constraints.following(before, after, old.constraints())),
            old.statistics()));
  }

  @Override
  public void alterTableCascade(Table before, Table after) {
    alterTable(before, after);
    change(
        after,
        stored ->
            stored
                .partitions()
                .replaceAll(
                    (name, partition) ->
                        partition.withStorage(
                            partition.storage().withColumns(after.storage().columns()))));
  }

  @Override
  public void dropTable(Table table, Disposal disposal) {
    List<Partition> partitions = partitions(table, PartitionFilter.ALL);
    changed.put(table.name().toString(), Optional.empty());
    dropped.ofTable(table, partitions, disposal);
  }

  @Override
  public List<String> partitionNames(Table table) {
    return List.copyOf(require(table).partitions().keySet());
  }

  @Override
  public List<Partition> partitions(Table table, PartitionFilter filter) {
    return require(table).partitions().values().stream()
        .filter(partition -> filter.test().test(partition.values()))
        .toList();
  }

  @Override
  public List<Partition> partitionsWithValues(Table table, List<List<String>> values) {
    return partitions(table, new PartitionFilter(List.of(), Set.copyOf(values)::contains));
  }

  @Override
  public int partitionCount(Table table) {
    return partitionNames(table).size();
  }

  @Override
  public void addPartitions(Table table, List<Partition> partitions) {
    change(
        table,
        stored ->
            partitions.forEach(
                partition -> {
                  Storage storage =
                      placed(partition.storage(), table.defaultPartitionPath(partition.values()));
                  add(
                      stored,
                      new Partition(
                          partition.values(),
                          storage,
                          partition.properties(),
                          Instant.now().getEpochSecond()));
                }));
  }

  @Override
  public void alterPartitions(Table table, List<Partition> partitions) {
    change(
        table,
        stored ->
            partitions.forEach(
                partition ->
                    stored
                        .partitions()
                        .replace(table.partitionName(partition.values()), partition)));
  }

  @Override
  public void renamePartition(Table table, Partition partition, List<String> newValues) {
    change(
        table,
        stored -> {
          stored.partitions().remove(table.partitionName(partition.values()));
          moveInto(stored, partition, newValues);
        });
  }

  @Override
  public void dropPartitions(Table table, List<Partition> partitions, Disposal disposal) {
    change(
        table,
        stored ->
            partitions.forEach(
                partition -> {
                  stored.partitions().remove(table.partitionName(partition.values()));
                  stored.statistics().remove(partition.values());
                }));
    dropped.ofPartitions(table, partitions, disposal);
  }

  @Override
  public void exchangePartitions(Table source, Table target, Map<String, String> partialSpec) {
    for (Partition partition : partitions(source, PartitionFilter.matching(source, partialSpec))) {
      change(target, stored -> moveInto(stored, partition, partition.values()));
      dropPartitions(source, List.of(partition), Disposal.KEEP);
    }
  }

  @Override
  public List<Constraint> constraints(Table table) {
    return Constraints.ordered(require(table).constraints().stream());
  }

  @Override
  public void addConstraints(Table table, List<Constraint> constraints) {
    change(
        table,
        stored ->
            stored
                .constraints()
                .addAll(Constraints.admitted(table.name(), stored.constraints(), constraints)));
  }

  @Override
  public void dropConstraint(Table table, String name) {
    change(
        table,
        stored ->
            stored
                .constraints()
                .retainAll(Constraints.without(table.name(), stored.constraints(), name)));
  }

  @Override
  public List<ColumnStatistics> columnStatistics(
      Table table, List<String> partitionValues, List<String> columns) {
    return columns.stream()
        .map(require(table).statistics().getOrDefault(partitionValues, Map.of())::get)
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public void setColumnStatistics(
      Table table, Map<List<String>, List<ColumnStatistics>> statistics) {
    change(
        table,
        stored ->
            statistics.forEach(
                (partitionValues, columns) ->
                    columns.forEach(
                        figures ->
                            stored
                                .statistics()
                                .computeIfAbsent(
                                    List.copyOf(partitionValues), values -> new HashMap<>())
                                .put(figures.column().name(), figures))));
  }

  private void moveInto(TemporaryTable stored, Partition partition, List<String> values) {
    Path from = partition.storage().path();
    Path to = stored.table().ownsData() ? stored.table().defaultPartitionPath(values) : from;
    add(
        stored,
        new Partition(
            values,
            partition.storage().withLocation(to.toString()),
            partition.properties(),
            partition.createTime()));
    try {
      if (!to.equals(from)) {
        files.makeDirectory(to.getParent());
        files.move(from, to);
      }
    } catch (IOException e) {
      throw SkepException.couldNot("move " + from, e);
    }
  }

  private static void add(TemporaryTable stored, Partition partition) {
    String name = stored.table().partitionName(partition.values());
    if (stored.partitions().putIfAbsent(name, partition) != null) {
      throw new SkepException(ErrorCode.EXECUTION, "Partition already exists: " + name);
    }
  }

  private Storage placed(Storage storage, Path byDefault) {
    Path location = storage.location() == null ? byDefault : files.qualified(storage.path());
    try {
      files.makeDirectory(location);
    } catch (IOException e) {
      throw SkepException.couldNot("create " + location, e);
    }
    return storage.withLocation(location.toString());
  }

  private Optional<TemporaryTable> find(TableName name) {
    return changed.containsKey(name.toString())
        ? changed.get(name.toString())
        : Optional.ofNullable(original.get(name.toString()))
            .map(
                stored ->
                    decoded.computeIfAbsent(
                        stored.id(), id -> TemporaryTableParts.decode(name, stored)));
  }

  private TemporaryTable require(Table table) {
    return find(table.name()).orElseThrow(() -> Catalog.tableNotFound(table.name()));
  }

  private void requireFree(TableName name) {
    if (find(name).isPresent()) {
      throw new SkepException(ErrorCode.EXECUTION, "Temporary table " + name + " already exists");
    }
  }

  /** Edits a private copy, which is kept only if the edit succeeds. */
  private synchronized void change(Table table, Consumer<TemporaryTable> edit) {
    TemporaryTable stored = require(table).copy();
    edit.accept(stored);
    save(stored);
  }

  private void save(TemporaryTable stored) {
    changed.put(stored.table().name().toString(), Optional.of(stored));
  }
}
