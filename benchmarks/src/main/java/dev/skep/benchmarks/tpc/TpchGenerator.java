package dev.skep.benchmarks.tpc;

import com.google.common.base.Splitter;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TextData;
import dev.skep.benchmarks.data.TextWriter;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Generates TPC-H tables as text. The library keeps 300 MB of words on the heap for the comments.
 */
final class TpchGenerator {
  private final DataCache cache;
  private final Scale scale;

  TpchGenerator(DataCache cache, Scale scale) {
    this.cache = cache;
    this.scale = scale;
  }

  TextData text(String tableName) {
    return TextData.in(
        cache.folder(
            "tpch-" + scale + "/" + tableName,
            folder -> generate(TpchTable.getTable(tableName), folder)));
  }

  private void generate(TpchTable<?> table, Path folder) throws IOException {
    try (TextWriter rows = new TextWriter(folder)) {
      for (TpchEntity row : table.createGenerator(scale.factor(), 1, 1)) {
        // The line has a bar after every value, including the last.
        rows.write(
            Splitter.on('|').splitToList(row.toLine()).subList(0, table.getColumns().size()));
      }
    }
  }
}
