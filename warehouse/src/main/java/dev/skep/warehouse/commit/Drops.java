package dev.skep.warehouse.commit;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.DroppedFiles;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.session.SessionCatalog;
import dev.skep.warehouse.files.WriteFailures;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * DROP TABLE and DROP PARTITION, which delete directories together with their entries in the
 * metastore. They can be cancelled while they find out what there is to delete.
 */
public final class Drops {
  private static final Logger LOG = LoggerFactory.getLogger(Drops.class);

  private final DirectoryDdl ddl;
  private final CommitServices services;
  private final SessionCatalog catalog;
  private final Cancellation cancellation;
  private final DroppedFiles dropped;

  Drops(
      DirectoryDdl ddl,
      CommitServices services,
      SessionCatalog catalog,
      Cancellation cancellation) {
    this.cancellation = cancellation;
    this.ddl = ddl;
    this.services = services;
    this.catalog = catalog;
    this.dropped = new DroppedFiles(services.files(), services.directories());
  }

  /**
   * Finishes an interrupted DROP of a table that the metastore has already forgotten. It needs no
   * lease, and a failure is only logged, since the table is gone either way.
   */
  public void finishInterrupted(TableName name) {
    try {
      ddl.settleAt(services.stored().defaultLocation(name));
    } catch (IOException | SkepException | IllegalArgumentException e) {
      LOG.debug("Could not look for the remains of {}", name, e);
    }
  }

  public void dropTable(Table table, Disposal disposal) {
    if (table.kind() == Table.Kind.TEMPORARY || !DroppedFiles.goWith(table, disposal)) {
      cancellation.enterCommit();
      catalog.dropTable(table, disposal);
      return;
    }
    List<Partition> partitions =
        table.isPartitioned()
            ? services.stored().partitions(table, PartitionFilter.ALL)
            : List.of();
    drop(
        table,
        List.of(new CatalogEntry(table.name(), List.of(), table.createTime())),
        dropped.directoriesOfTable(table, partitions),
        disposal,
        () -> {
          // The catalog would read all the partitions again to find their files.
          catalog.dropTable(table, Disposal.KEEP);
          dropped.ofTable(table, partitions, disposal);
        });
  }

  public void dropPartitions(Table table, List<Partition> partitions, Disposal disposal) {
    Runnable call = () -> catalog.dropPartitions(table, partitions, disposal);
    if (partitions.isEmpty()
        || table.kind() == Table.Kind.TEMPORARY
        || !DroppedFiles.goWith(table, disposal)) {
      cancellation.enterCommit();
      call.run();
      return;
    }
    drop(
        table,
        partitions.stream()
            .map(
                partition ->
                    new CatalogEntry(table.name(), partition.values(), partition.createTime()))
            .toList(),
        dropped.directoriesOfPartitions(table, partitions),
        disposal,
        call);
  }

  private void drop(
      Table table,
      List<CatalogEntry> entries,
      List<Path> doomed,
      Disposal disposal,
      Runnable call) {
    ControlFiles control = services.controlOf(table);
    DirectoryDrop drop =
        new DirectoryDrop(
            entries,
            doomed.stream().map(Path::toString).toList(),
            DroppedFiles.forTable(table, disposal),
            List.of(control.root().toString()));
    ControlFiles location =
        entries.get(0).values().isEmpty()
            ? control.outerJournal().orElse(control.innerJournal())
            : control.innerJournal();
    cancellation.enterCommit();
    try {
      // A table can be located at a single file, which holds no lease.
      List<ControlFiles> tables =
          services.files().isFile(control.root()) ? List.of() : List.of(control);
      ddl.journalled(
          drop,
          location,
          tables,
          journal -> {
            journal.verify();
            call.run();
          },
          journal -> journal.end(drop));
    } catch (IOException | FSError e) {
      if (!WriteFailures.isOutOfSpace(e)) {
        throw SkepException.couldNot(
            "delete files of " + table.name() + ", so nothing was dropped", e);
      }
      // Dropping is how space is made, so it must not need any.
      LOG.warn("Dropping from {} without a journal: {}", table.name(), e.toString());
      call.run();
    }
  }
}
