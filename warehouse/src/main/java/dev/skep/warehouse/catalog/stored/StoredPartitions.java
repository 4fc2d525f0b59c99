package dev.skep.warehouse.catalog.stored;

import com.google.common.collect.Lists;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.metastore.Metastore;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import skep.hms.api.AddPartitionsRequest;
import skep.hms.api.DropPartitionsRequest;
import skep.hms.api.MetaException;
import skep.hms.api.RequestPartsSpec;

/** Reads and writes partitions in batches. */
final class StoredPartitions {
  private static final Logger LOG = LoggerFactory.getLogger(StoredPartitions.class);
  private static final short NO_LIMIT = -1;

  private final Metastore metastore;
  private final int batchSize;

  StoredPartitions(Metastore metastore, int batchSize) {
    this.metastore = metastore;
    this.batchSize = batchSize;
  }

  List<String> names(Table table) {
    TableName name = table.name();
    return metastore
        .read(
            "list the partitions of " + name,
            client -> client.get_partition_names(name.database(), name.table(), NO_LIMIT))
        .stream()
        .sorted()
        .toList();
  }

  int count(Table table) {
    TableName name = table.name();
    return metastore.read(
        "count the partitions of " + name,
        client -> client.get_num_partitions_by_filter(name.database(), name.table(), ""));
  }

  /** Asks by name if the bounds allow that, then by filter, and otherwise tests every name. */
  List<Partition> matching(Table table, PartitionFilter filter) {
    FilterPushdown pushdown = new FilterPushdown(table, filter.bounds(), batchSize);
    Optional<List<List<String>>> candidates = pushdown.everyCandidate();
    if (candidates.isPresent()) {
      return withValues(table, candidates.get().stream().filter(filter.test()).toList());
    }
    Optional<List<Partition>> filtered =
        pushdown.filterText().flatMap(text -> byFilter(table, text));
    if (filtered.isEmpty()) {
      return withValues(
          table, names(table).stream().map(PartitionNames::values).filter(filter.test()).toList());
    }
    SortedMap<String, Partition> chosen = new TreeMap<>();
    Stream.concat(
            filtered.get().stream(),
            withValues(
                table,
                defaults(table, pushdown.filteredKeys()).stream().filter(filter.test()).toList())
                .stream())
        .filter(partition -> filter.test().test(partition.values()))
        .forEach(partition -> chosen.put(table.partitionName(partition.values()), partition));
    return List.copyOf(chosen.values());
  }

  /**
   * Returns nothing if more than one batch of partitions match, or if the metastore cannot run the
   * filter, which depends on its configuration.
   */
  private Optional<List<Partition>> byFilter(Table table, String filter) {
    TableName name = table.name();
    return metastore.read(
        "read the partitions of " + name,
        client -> {
          try {
            var found =
                client.get_partitions_by_filter(
                    name.database(), name.table(), filter, (short) (batchSize + 1));
            return found.size() > batchSize
                ? Optional.empty()
                : Optional.of(
                    found.stream().map(stored -> FromThrift.partition(name, stored)).toList());
          } catch (MetaException e) {
            LOG.debug("The metastore cannot filter {}", name, e);
            return Optional.empty();
          }
        });
  }

  /** The values of the partitions that may be the default one in any of these keys. */
  private List<List<String>> defaults(Table table, List<Integer> keys) {
    if (table.partitionColumns().size() == 1) {
      return List.of(List.of(PartitionNames.DEFAULT_PARTITION));
    }
    TableName name = table.name();
    List<List<String>> found = new ArrayList<>();
    for (int key : keys) {
      List<String> pattern = new ArrayList<>(Collections.nCopies(key, ""));
      pattern.add(PartitionNames.DEFAULT_PARTITION);
      metastore
          .read(
              "list the partitions of " + name,
              client ->
                  client.get_partition_names_ps(name.database(), name.table(), pattern, NO_LIMIT))
          .forEach(partition -> found.add(PartitionNames.values(partition)));
    }
    return found;
  }

  List<Partition> withValues(Table table, List<List<String>> values) {
    List<Partition> found = new ArrayList<>();
    List<String> names = values.stream().map(table::partitionName).distinct().sorted().toList();
    for (List<String> batch : Lists.partition(names, batchSize)) {
      // A short read is not refused, since a cancelled statement may need it to clean up.
      if (!found.isEmpty()) {
        CurrentStatement.checkpoint();
      }
      stored(table, batch)
          .values()
          .forEach(stored -> found.add(FromThrift.partition(table.name(), stored)));
    }
    return List.copyOf(found);
  }

  private SortedMap<String, skep.hms.api.Partition> stored(Table table, List<String> names) {
    TableName name = table.name();
    SortedMap<String, skep.hms.api.Partition> byName = new TreeMap<>();
    metastore
        .read(
            "read the partitions of " + name,
            client ->
                client.get_partitions_by_names(
                    name.database(), name.table(), new ArrayList<>(names)))
        .forEach(stored -> byName.put(table.partitionName(stored.getValues()), stored));
    // Some databases ignore case or trailing spaces when they compare names.
    byName.keySet().retainAll(new HashSet<>(names));
    return byName;
  }

  void add(Table table, List<Partition> partitions) {
    TableName name = table.name();
    partitions.forEach(
        partition -> PartitionNames.requireStorable(table.partitionColumns(), partition.values()));
    for (List<Partition> batch : Lists.partition(partitions, batchSize)) {
      AddPartitionsRequest request =
          new AddPartitionsRequest(
              name.database(),
              name.table(),
              batch.stream().map(partition -> ToThrift.newPartition(name, partition)).toList(),
              false);
      request.setNeedResult(false);
      metastore.write("add partitions to " + name, client -> client.add_partitions_req(request));
    }
  }

  void alter(Table table, List<Partition> partitions) {
    TableName name = table.name();
    for (List<Partition> batch : Lists.partition(partitions, batchSize)) {
      var stored = stored(table, namesOf(table, batch));
      batch.forEach(partition -> ToThrift.update(require(table, stored, partition), partition));
      metastore.write(
          "alter partitions of " + name,
          client ->
              client.alter_partitions_with_environment_context(
                  name.database(),
                  name.table(),
                  new ArrayList<>(stored.values()),
                  StoredTables.context()));
    }
  }

  void rename(Table table, Partition partition, List<String> newValues) {
    TableName name = table.name();
    PartitionNames.requireStorable(table.partitionColumns(), newValues);
    var stored = require(table, stored(table, namesOf(table, List.of(partition))), partition);
    stored.setValues(new ArrayList<>(newValues));
    metastore.write(
        "rename a partition of " + name,
        client ->
            client.rename_partition(name.database(), name.table(), partition.values(), stored));
  }

  void drop(Table table, List<Partition> partitions, Consumer<List<Partition>> afterBatch) {
    TableName name = table.name();
    for (List<Partition> batch : Lists.partition(partitions, batchSize)) {
      DropPartitionsRequest request =
          new DropPartitionsRequest(
              name.database(), name.table(), RequestPartsSpec.names(namesOf(table, batch)));
      request.setDeleteData(false);
      request.setIfExists(true);
      request.setNeedResult(false);
      metastore.write("drop partitions of " + name, client -> client.drop_partitions_req(request));
      afterBatch.accept(batch);
    }
  }

  void exchange(
      Table source, Table target, Map<String, String> partialSpec, List<Partition> moving) {
    if (moving.isEmpty()) {
      throw new SkepException(ErrorCode.PARTITION_NOT_FOUND, "Partition not found " + partialSpec);
    }
    for (Partition partition : moving) {
      // The metastore moves the default directory, wherever the files are.
      if (!partition.storage().path().equals(source.defaultPartitionPath(partition.values()))) {
        throw SkepException.notSupported(
            "exchanging a partition that has its own location: "
                + source.partitionName(partition.values()));
      }
    }
    TableName from = source.name();
    TableName to = target.name();
    metastore.write(
        "move partitions from %s to %s".formatted(from, to),
        client ->
            client.exchange_partitions(
                new HashMap<>(partialSpec),
                from.database(),
                from.table(),
                to.database(),
                to.table()));
  }

  private static <T> T require(Table table, Map<String, T> byName, Partition partition) {
    String name = table.partitionName(partition.values());
    return Optional.ofNullable(byName.get(name))
        .orElseThrow(
            () -> new SkepException(ErrorCode.PARTITION_NOT_FOUND, "Partition not found " + name));
  }

  private static List<String> namesOf(Table table, List<Partition> partitions) {
    return partitions.stream().map(partition -> table.partitionName(partition.values())).toList();
  }
}
