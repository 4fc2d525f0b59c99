package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TextData;
import dev.skep.benchmarks.data.TextWriter;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Generates TPC-DS tables as text. */
final class TpcdsGenerator {
  private final DataCache cache;
  private final Scale scale;

  TpcdsGenerator(DataCache cache, Scale scale) {
    this.cache = cache;
    this.scale = scale;
  }

  TextData text(String tableName) {
    Table table = Table.getTable(tableName);
    Table parent = table.isChild() ? table.getParent() : table;
    Path family =
        cache.folder("tpcds-" + scale + "/" + parent.getName(), folder -> generate(parent, folder));
    return TextData.in(family.resolve(table.getName()));
  }

  /** Writes a table and its child in one pass, as the generator makes returns along with sales. */
  private void generate(Table parent, Path folder) throws IOException {
    Session session = Session.getDefaultSession().withScale(scale.factor());
    try (TextWriter parentRows = new TextWriter(folder.resolve(parent.getName()));
        TextWriter childRows =
            parent.hasChild()
                ? new TextWriter(folder.resolve(parent.getChild().getName()))
                : null) {
      for (List<List<String>> rows : Results.constructResults(parent, session)) {
        if (!rows.isEmpty()) {
          parentRows.write(rows.get(0));
        }
        if (childRows != null && rows.size() > 1) {
          childRows.write(rows.get(1));
        }
      }
    }
  }
}
