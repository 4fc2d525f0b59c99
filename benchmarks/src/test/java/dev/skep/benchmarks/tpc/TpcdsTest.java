package dev.skep.benchmarks.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TextData;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpcdsTest {
  @Test
  void theSchemaFitsTheGenerator() {
    assertThat(TpcdsSchema.tables())
        .hasSize(24)
        .allSatisfy(
            table ->
                assertThat(table.fields())
                    .hasSameSizeAs(Table.getTable(table.name()).getColumns()));
    assertThat(TpcdsSchema.tables().stream().flatMap(table -> table.partitionKey().stream()))
        .hasSize(7)
        .allMatch(key -> key.endsWith("_date_sk"));
  }

  @Test
  void findsQueriesAndTheirTables() {
    assertThat(Suite.TPCDS.queries()).hasSize(103).allMatch(query -> !query.tables().isEmpty());
    assertThat(Suite.TPCDS.queries("14"))
        .extracting(SuiteQuery::name)
        .containsExactly("q14a", "q14b");
    assertThat(Suite.TPCDS.queries(" Q3").get(0).tables())
        .extracting(TableShape::name)
        .containsExactly("date_dim", "item", "store_sales");
  }

  @Test
  void generatesReturnsWithTheirSales(@TempDir Path root) throws IOException {
    TpcdsGenerator generator = new TpcdsGenerator(new DataCache(root, line -> {}), new Scale(0.01));

    for (String table : List.of("web_returns", "web_sales")) {
      TextData text = generator.text(table);
      int width = Suite.TPCDS.table(table).fields().size();
      assertThat(Files.readAllLines(text.folder().resolve("data.txt")))
          .isNotEmpty()
          .hasSize((int) text.rows())
          .allMatch(line -> line.split("\\|", -1).length == width);
    }
  }

  @Test
  void eachLayoutHasItsOwnDatabase() {
    assertThat(database(0.10, Optional.empty())).isEqualTo("tpcds_0_1_orc");
    assertThat(database(10, Optional.of("file:///a")))
        .startsWith("tpcds_10_orc_")
        .isNotEqualTo(database(10, Optional.of("file:///b")));
  }

  @Test
  void runsOnHdfsAreSavedApartFromLocalOnes() {
    assertThat(layout(1, Optional.of("file:///a")).workloadName()).isEqualTo("tpcds_1_orc");
    assertThat(layout(1, Optional.of("hdfs://cluster/a")).workloadName())
        .isEqualTo("tpcds_1_orc_hdfs");
  }

  private static String database(double scale, Optional<String> shared) {
    return layout(scale, shared).database();
  }

  private static Layout layout(double scale, Optional<String> shared) {
    return new Layout(
        Suite.TPCDS, new Scale(scale), FileFormat.ORC, Layout.Partitioning.DATE, shared);
  }
}
