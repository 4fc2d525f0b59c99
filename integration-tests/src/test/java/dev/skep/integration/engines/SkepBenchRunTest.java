package dev.skep.integration.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.SkepBench;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.peers.DuckDb;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workloads of {@code skep-bench} from end to end, at their smallest. */
class SkepBenchRunTest {
  @TempDir Path folder;

  @Test
  void writesAndChecksBothKindsOfTable() {
    assertThat(run("writes --rows 3"))
        .contains("Geometric mean of 2")
        .containsPattern("dynamic partitions .* \\| 3 \\|");
  }

  @Test
  void listsAndDescribesManyTables() {
    assertThat(run("metastore --tables 3"))
        .contains("Geometric mean of 7")
        .containsPattern("getTables.* \\| 4 \\|")
        .containsPattern("getColumns.* \\| 5 \\|");
  }

  @Test
  void duckDbReadsThePartitionsThatSkepWrites() {
    TableShape table =
        new TableShape(
            "t",
            List.of(new TableShape.Field("k", "INT"), new TableShape.Field("v", "INT")),
            Optional.of("k"));
    String location = "file://" + folder;
    DuckDb duckDb = new DuckDb(256, 1);
    try (Sql sql = SkepServer.shared().connectToNewDatabase();
        JdbcClient client =
            duckDb.client(new ServerUnderTest("duckdb", DuckDb.IN_MEMORY), Duration.ofMinutes(1))) {
      sql.execute(
          "SET hive.exec.dynamic.partition.mode=nonstrict",
          "CREATE EXTERNAL TABLE %s STORED AS PARQUET LOCATION '%s'"
              .formatted(table.definition(), location),
          "INSERT INTO t PARTITION (k) VALUES (1, 10), (2, NULL), (3, 9), (4, 9)");
      duckDb.declare(client, table, FileFormat.PARQUET, location);

      assertThat(client.query("SELECT k, sum(v) FROM t GROUP BY k ORDER BY k").rows())
          .hasToString("[[null, 2], [9, 7], [10, 1]]");
    }
  }

  private String run(String command) {
    List<String> arguments =
        new ArrayList<>(List.of((command + " --warm-ups 0 --repeats 1").split(" ")));
    arguments.addAll(List.of("--data", folder.toString(), SkepServer.shared().url()));
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        SkepBench.commandLine()
            .setOut(writer)
            .setErr(writer)
            .execute(arguments.toArray(String[]::new));
    assertThat(status).as("%s", output).isZero();
    return output.toString();
  }
}
