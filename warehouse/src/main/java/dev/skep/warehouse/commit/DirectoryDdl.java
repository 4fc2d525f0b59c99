package dev.skep.warehouse.commit;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.catalog.session.SessionCatalog;
import dev.skep.warehouse.commit.Leases.Lease;
import dev.skep.warehouse.metastore.OutcomeUnknownException;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The DDL that moves or deletes directories, each with a {@link DdlJournal}: after a crash, and to
 * every reader, it has happened whole or not at all. Call it within {@link Commits#exclusively}.
 */
public final class DirectoryDdl {
  private static final Logger LOG = LoggerFactory.getLogger(DirectoryDdl.class);

  private final CommitServices services;
  private final SessionCatalog catalog;
  private final Cancellation cancellation;
  private final TableDirectories directories;

  /** A step that runs while the statement holds its journal. */
  interface Step {
    void run(DdlJournal journal) throws IOException;
  }

  DirectoryDdl(CommitServices services, SessionCatalog catalog, Cancellation cancellation) {
    this.services = services;
    this.catalog = catalog;
    this.cancellation = cancellation;
    this.directories = new TableDirectories(services, catalog, cancellation);
  }

  public Renames renames() {
    return new Renames(this, services, catalog, directories);
  }

  public Drops drops() {
    return new Drops(this, services, catalog, cancellation);
  }

  /**
   * Readies the directory of a permanent table that is about to be created with no rows. It needs
   * no lease.
   *
   * <p>An interrupted DROP or RENAME there is finished, or the table would show the other's rows.
   * If the default directory is still that of a renamed external table, the new one gets another.
   */
  public Table placed(Table table) {
    boolean byDefault = table.storage().location() == null;
    Path directory =
        byDefault
            ? catalog.defaultLocation(table)
            : services.files().qualified(table.storage().path());
    try {
      settleAt(directory);
      if (byDefault && directories.hasResident(directory, table.name())) {
        return table.withStorage(
            table.storage().withLocation(directories.forNewTable(table).toString()));
      }
    } catch (AccessControlException e) {
      LOG.debug("{} is declared without being looked at", directory, e);
    } catch (IOException e) {
      throw SkepException.couldNot("check " + directory, e);
    }
    return table;
  }

  /** Waits for the DDL that concerns a directory, and finishes it if its owner is gone. */
  void settleAt(Path directory) throws IOException {
    ControlFiles control = new ControlFiles(directory);
    DdlJournal.settleAt(services, control, services.backoff(control, cancellation));
  }

  /**
   * Records the intent, changes the metastore, and ends the journal.
   *
   * @param location where the journal is kept
   * @param tables the tables whose readers and writers must wait
   */
  void journalled(
      DdlJournal.Intent intent,
      ControlFiles location,
      List<ControlFiles> tables,
      Step change,
      Step ending)
      throws IOException {
    try (DdlJournal journal = open(location, tables)) {
      try {
        journal.begin(intent, tables);
        change.run(journal);
      } catch (IOException | RuntimeException | FSError e) {
        abandon(journal, intent, e);
        throw e;
      }
      try {
        ending.run(journal);
      } catch (IOException | SkepException e) {
        // The metastore has committed, and nobody reads the tables before the journal is settled.
        LOG.warn("Leaving {} for the next statement to finish: {}", location.root(), e.toString());
      }
    }
  }

  /** Fails unless this thread holds, or can now claim, the lease of each table. */
  DdlJournal open(ControlFiles location, List<ControlFiles> tables) throws IOException {
    for (ControlFiles table : tables) {
      try (Lease lease = services.enter(table, cancellation)) {
        if (!lease.isClaimed()) {
          new Recovery(services, catalog, table, lease).run(Optional.empty());
        }
        lease.verify();
      }
    }
    return new DdlJournal(services, location, services.backoff(location, cancellation));
  }

  /** After a failure. If the metastore's answer was lost, it may yet act, so the journal stays. */
  private static void abandon(DdlJournal journal, DdlJournal.Intent intent, Throwable failure) {
    if (!(failure instanceof OutcomeUnknownException)) {
      try {
        journal.settle(intent);
      } catch (IOException | RuntimeException e) {
        failure.addSuppressed(e);
      }
    }
  }
}
