package dev.skep.warehouse.commit;

import dev.skep.warehouse.catalog.SessionCatalog;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes the commit of an owner that is gone. */
final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  private Recovery() {}

  /**
   * Call with the lease claimed.
   *
   * @param finder the table through which the directory was reached, if any
   */
  static void run(
      CommitServices services, SessionCatalog catalog, ControlFiles control, Optional<Table> finder)
      throws IOException {
    FileSystems files = services.files();
    Manifest manifest = Manifest.read(files, control).orElse(null);
    if (manifest == null) {
      return;
    }
    if (!files.exists(control.entry(manifest.staging()))) {
      throw new IOException(
          "the staging directory of the commit in %s has been deleted; check the table's files, then delete the manifest"
              .formatted(control.manifest()));
    }
    FileMoves moves = new FileMoves(files, control, manifest);
    Registration registration = new Registration(catalog, control, manifest);
    // The table may have been renamed, or dropped and declared again, by a client that knows
    // nothing of manifests.
    Optional<Table> table =
        Stream.concat(
                Stream.ofNullable(manifest.table()).map(catalog::table),
                finder.stream().map(catalog::current))
            .flatMap(Optional::stream)
            .filter(candidate -> fits(files, control, manifest, candidate))
            .findFirst();
    if (manifest.createsTable() && table.filter(registration::created).isEmpty()) {
      LOG.info("Undoing the commit in {}, whose table was never created", control.root());
      moves.backward();
      files.delete(control.manifest());
    } else {
      LOG.info("Finishing the commit in {}", control.root());
      moves.forward();
      table.ifPresent(registration::record);
      files.delete(control.manifest());
      table.filter(registration::created).ifPresent(registration::unmark);
      if (table.filter(Table::skipsTrash).isEmpty()) {
        moves.trashReplaced();
      }
    }
    services.sweep(control);
  }

  private static boolean fits(
      FileSystems files, ControlFiles control, Manifest manifest, Table table) {
    return table.storage().location() != null
        && files.qualified(table.storage().path()).equals(control.root())
        && manifest.targets().stream()
            .allMatch(target -> target.values().size() == table.partitionColumns().size());
  }
}
