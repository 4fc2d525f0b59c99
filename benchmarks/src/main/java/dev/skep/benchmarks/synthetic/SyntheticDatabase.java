package dev.skep.benchmarks.synthetic;

import dev.skep.benchmarks.client.Client;
import dev.skep.benchmarks.data.Database;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TextData;
import java.util.List;

/** The database that holds the made-up tables. */
final class SyntheticDatabase {
  private SyntheticDatabase() {}

  static void expose(List<Client> clients, TableShape table, TextData text) {
    String name = Database.nameAt("synthetic", String.valueOf(text.folder().getParent()));
    clients.forEach(client -> Database.use(client, name).expose(table, text));
  }
}
