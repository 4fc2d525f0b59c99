package dev.skep.backend.command;

import com.google.common.collect.Lists;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.resource.StatementResources;
import dev.skep.warehouse.Warehouse;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.session.SessionCatalog;
import dev.skep.warehouse.commit.DirectoryDdl;
import dev.skep.warehouse.commit.StagedWrite;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.RestrictedPaths;
import dev.skep.warehouse.format.FileFormats;
import dev.skep.warehouse.format.RestrictedFormats;
import dev.skep.warehouse.metastore.MetastoreSettings;
import dev.skep.warehouse.table.Destination;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.TableSnapshot;
import dev.skep.warehouse.tableformat.StatementTables;
import dev.skep.warehouse.tableformat.TableFormats;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** One statement's view of the server: its session, its catalog, and the ways to change tables. */
public final class CommandContext {
  private final StatementRequest request;
  private final StatementMonitor monitor;
  private final Warehouse warehouse;
  private final StatementResources resources;
  private final StatementScope scope;
  private final Function<CommandContext, Queries> queries;
  private final SessionCatalog catalog;
  private final StatementTables tables;
  private final StatementTrail trail;

  public CommandContext(
      StatementRequest request,
      StatementMonitor monitor,
      Warehouse warehouse,
      StatementResources resources,
      StatementScope scope,
      Function<CommandContext, Queries> queries) {
    this.request = request;
    this.monitor = monitor;
    this.warehouse = warehouse;
    this.resources = resources;
    this.scope = scope;
    this.queries = queries;
    this.catalog = warehouse.catalog(request.session());
    this.tables =
        new StatementTables(warehouse.tableFormats(), catalog, monitor.cancellation(), scope);
    this.trail = new StatementTrail();
  }

  private CommandContext(CommandContext other, Settings settings) {
    this.request = other.request.withSettings(settings);
    this.monitor = other.monitor;
    this.warehouse = other.warehouse;
    this.resources = other.resources;
    this.scope = other.scope;
    this.queries = other.queries;
    this.catalog = other.catalog;
    this.tables = other.tables;
    this.trail = other.trail;
  }

  /** The same statement with other settings. It keeps the versions of the tables that are open. */
  public CommandContext with(Settings settings) {
    return new CommandContext(this, settings);
  }

  public StatementRequest request() {
    return request;
  }

  public StatementMonitor monitor() {
    return monitor;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public SessionCatalog catalog() {
    return catalog;
  }

  public StatementTables tables() {
    return tables;
  }

  public StatementResources resources() {
    return resources;
  }

  public StatementScope scope() {
    return scope;
  }

  public StatementTrail trail() {
    return trail;
  }

  public Queries queries() {
    return queries.apply(this);
  }

  public Settings settings() {
    return request.session().settings();
  }

  public String user() {
    return request.session().user();
  }

  public Cancellation cancellation() {
    return monitor.cancellation();
  }

  public FileFormats fileFormats() {
    return warehouse.fileFormats();
  }

  public TableFormats tableFormats() {
    return warehouse.tableFormats();
  }

  public FileSystems files() {
    return warehouse.files();
  }

  /** Reads a path that a user typed, on the default file system unless it names another. */
  public Path qualified(String path) {
    return qualified(TypedPaths.parse(path));
  }

  /** The same for a path that is already parsed. Restricted mode may refuse it. */
  public Path qualified(Path path) {
    return files()
        .qualified(RestrictedPaths.checked(path, request.session(), warehouse.hadoopConf()));
  }

  public RestrictedFormats restrictedFormats() {
    return new RestrictedFormats(request.session(), warehouse.hadoopConf());
  }

  /**
   * Changes only the metastore. The change is given the table as it is now, not as it was compiled.
   */
  public void change(Table table, Consumer<Table> change) {
    Table current = catalog.requireTable(table.name());
    cancellation().enterCommit();
    change.accept(current);
  }

  /** As {@link #change}, while no other statement can commit to the table. */
  public void changeExclusively(Table table, Consumer<Table> change) {
    exclusively(table, () -> change(table, change));
  }

  /**
   * As {@link #changeExclusively}, for a change that takes long to prepare. It can be cancelled
   * until it enters the commit, which it must do itself.
   */
  public void prepareAndChangeExclusively(Table table, Consumer<Table> change) {
    exclusively(table, () -> change.accept(catalog.requireTable(table.name())));
  }

  /**
   * Changes many partitions a batch at a time, and enters the commit only before the last. A cancel
   * can come between two batches, so the earlier ones must be harmless to leave, or be undone.
   */
  public <T> void changeInBatches(List<T> partitions, Consumer<List<T>> change) {
    Iterator<List<T>> batches =
        Lists.partition(partitions, settings().get(MetastoreSettings.BATCH_SIZE)).iterator();
    while (batches.hasNext()) {
      List<T> batch = batches.next();
      if (batches.hasNext()) {
        cancellation().throwIfCancelled();
      } else {
        cancellation().enterCommit();
      }
      change.accept(batch);
    }
  }

  /** Runs while no other statement can commit to the table. */
  public void exclusively(Table table, Runnable work) {
    warehouse.exclusively(
        catalog,
        table,
        cancellation(),
        () -> {
          work.run();
          return table;
        });
  }

  /** Moves or deletes directories. Call it within {@link #exclusively}. */
  public DirectoryDdl directoryDdl() {
    return warehouse.directoryDdl(catalog, cancellation());
  }

  public StagedWrite stage(Destination destination) {
    return tables.stage(destination, settings());
  }

  public TableSnapshot snapshot(Table table, PartitionFilter filter) {
    return tables.open(table).scan(filter);
  }
}
