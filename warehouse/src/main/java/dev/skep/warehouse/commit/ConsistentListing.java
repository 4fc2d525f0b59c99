package dev.skep.warehouse.commit;

import static java.util.stream.Collectors.toSet;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.SessionCatalog;
import dev.skep.warehouse.commit.Leases.Lease;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.listing.TableSnapshot;
import dev.skep.warehouse.table.DataFile;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionFiles;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists a table between commits, writing nothing unless it finds a commit abandoned.
 *
 * <p>Each commit changes the modification time of the table's directory, so an unchanged time
 * proves a listing whole. Failing that, two equal listings with no manifest between them do.
 */
final class ConsistentListing {
  private static final int UNGUARDED_ATTEMPTS = 2;

  private final CommitServices services;
  private final FileSystems files;
  private final SessionCatalog catalog;
  private final Table table;
  private final ControlFiles control;
  private final PartitionFilter filter;
  private final Cancellation cancellation;
  private @Nullable List<PartitionFiles> previous;

  ConsistentListing(
      CommitServices services,
      SessionCatalog catalog,
      Table table,
      PartitionFilter filter,
      Cancellation cancellation) {
    this.services = services;
    this.files = services.files();
    this.catalog = catalog;
    this.table = table;
    this.control = new ControlFiles(files.qualified(table.storage().path()));
    this.filter = filter;
    this.cancellation = cancellation;
  }

  TableSnapshot take() throws IOException {
    for (int i = 0; i < UNGUARDED_ATTEMPTS; i++) {
      Optional<TableSnapshot> snapshot = attempt();
      if (snapshot.isPresent()) {
        return snapshot.get();
      }
    }
    // Queue with this server's writers, so that a stream of them cannot starve the reader.
    Patience patience = services.patience(control, cancellation);
    try (Lease lease = services.leases().enter(control, patience)) {
      while (true) {
        Optional<TableSnapshot> snapshot = attempt();
        if (snapshot.isPresent()) {
          return snapshot.get();
        }
        if (files.exists(control.manifest())
            && (lease.isClaimed() || !services.leases().isContested(control, null))) {
          recover(lease);
        } else {
          patience.pause();
        }
      }
    }
  }

  private void recover(Lease lease) {
    try {
      lease.claim();
      Recovery.run(services, catalog, control, Optional.of(table));
    } catch (IOException e) {
      throw SkepException.couldNot(
          "finish an interrupted write to "
              + table.name()
              + ", which needs a server that may write there",
          e);
    }
  }

  private Optional<TableSnapshot> attempt() throws IOException {
    Stamp stamp = stamp();
    if (stamp.isDirectory() && files.exists(control.manifest())) {
      previous = null;
      return Optional.empty();
    }
    if (!stamp.isDirectory() && catalog.current(table).isEmpty()) {
      throw Catalog.tableNotFound(table.name());
    }
    List<PartitionFiles> listed =
        services
            .lister()
            .list(
                table.isPartitioned()
                    ? catalog.partitions(table, filter)
                    : List.of(Partition.whole(table)),
                cancellation);
    boolean whole = listed.equals(previous) || stillHolds(stamp);
    previous = listed;
    return whole ? Optional.of(new Snapshot(listed, stamp)) : Optional.empty();
  }

  private Stamp stamp() throws IOException {
    long now = System.currentTimeMillis();
    return files
        .status(control.root())
        .map(
            root -> {
              long modified = root.getModificationTime();
              // Until the file system's clock has ticked, a commit could leave the time as it is.
              // Some tick in seconds.
              long tick = modified % 1000 == 0 ? 2000 : 20;
              return new Stamp(root.isDirectory(), modified, modified > 0 && now - modified > tick);
            })
        .orElse(new Stamp(false, 0, false));
  }

  private boolean stillHolds(Stamp stamp) throws IOException {
    return stamp.isTelling() && stamp.modified() == stamp().modified();
  }

  /** The state of the table's directory at one moment. */
  private record Stamp(boolean isDirectory, long modified, boolean isTelling) {}

  private final class Snapshot implements TableSnapshot {
    private final List<PartitionFiles> partitions;
    private final Stamp stamp;

    Snapshot(List<PartitionFiles> partitions, Stamp stamp) {
      this.partitions = List.copyOf(partitions);
      this.stamp = stamp;
    }

    @Override
    public List<PartitionFiles> partitions() {
      return partitions;
    }

    @Override
    public int totalPartitions() {
      return table.isPartitioned() ? catalog.partitionCount(table) : 1;
    }

    @Override
    public void verifyIntact() {
      try {
        if (stillHolds(stamp)) {
          return;
        }
      } catch (IOException e) {
        throw SkepException.couldNot("check " + control.root(), e);
      }
      Set<DataFile> present =
          services
              .lister()
              .list(partitions.stream().map(PartitionFiles::partition).toList(), cancellation)
              .stream()
              .flatMap(partition -> partition.files().stream())
              .collect(toSet());
      partitions.stream()
          .flatMap(partition -> partition.files().stream())
          .filter(file -> !present.contains(file))
          .findFirst()
          .ifPresent(
              file -> {
                throw new SkepException(
                    ErrorCode.EXECUTION,
                    "The table %s was overwritten while it was being read (%s is gone or replaced); run the statement again"
                        .formatted(table.name(), file.path()));
              });
    }
  }
}
