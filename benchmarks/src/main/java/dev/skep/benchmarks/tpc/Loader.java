package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.BenchmarkDatabase;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TextData;
import dev.skep.benchmarks.peers.Peer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Loads a suite's tables through JDBC, skipping those that are already whole. */
public final class Loader {
  private static final List<String> SETTINGS =
      List.of(
          "hive.exec.dynamic.partition.mode=nonstrict",
          "hive.exec.max.dynamic.partitions=5000",
          "hive.exec.max.dynamic.partitions.pernode=5000",
          // This is Spark's order of nulls. Under a LIMIT, Hive's would select other rows.
          "hive.default.nulls.last=false");

  private final Layout layout;
  private final DataCache cache;
  private final Consumer<String> progress;

  public Loader(DataCache cache, Layout layout, Consumer<String> progress) {
    this.layout = layout;
    this.cache = cache;
    this.progress = progress;
  }

  /**
   * Leaves each client in the layout's database, ready for queries on these tables. At a shared
   * location only the first client writes.
   */
  public void load(List<JdbcClient> clients, List<TableShape> tables) {
    for (JdbcClient client : clients) {
      SETTINGS.forEach(setting -> client.configure("SET " + setting));
      BenchmarkDatabase database = BenchmarkDatabase.use(client, layout.database());
      for (TableShape table : tables) {
        TableShape shape = layout.shape(table);
        TextData text = text(table);
        if (database.holds(shape, text.rows())) {
          continue;
        }
        progress.accept("Loading " + table.name() + " on " + client.label());
        Optional<String> shared = layout.location(shape);
        if (shared.isEmpty()) {
          database.create(shape, layout.format());
          database.fill(shape, text);
        } else {
          database.declare(shape, layout.format(), shared.get());
          if (database.holds(shape, text.rows())) {
            continue;
          }
          if (client.equals(clients.get(0))) {
            database.fill(shape, text);
          }
        }
        database.requireRows(shape, text.rows());
      }
    }
  }

  /**
   * Does the same for a peer, over the shared files. The tables are always declared afresh, since a
   * right number of rows does not show that an earlier run has also gathered their statistics.
   */
  public void declare(Peer peer, JdbcClient client, List<TableShape> tables) {
    Peer.use(client, layout.database());
    for (TableShape table : tables) {
      TableShape shape = layout.shape(table);
      progress.accept("Declaring " + table.name() + " on " + client.label());
      peer.declare(client, shape, layout.format(), layout.location(shape).orElseThrow());
      BenchmarkDatabase.current(client).requireRows(shape, text(table).rows());
    }
  }

  private TextData text(TableShape table) {
    return layout.suite().text(cache, layout.scale(), table);
  }
}
