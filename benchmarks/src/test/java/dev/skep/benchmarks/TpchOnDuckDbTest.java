package dev.skep.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TextData;
import dev.skep.benchmarks.peers.DuckDb;
import dev.skep.benchmarks.tpc.Scale;
import dev.skep.benchmarks.tpc.Suite;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB itself writes the shared files here, so that no server is needed. */
class TpchOnDuckDbTest {
  @TempDir static Path folder;

  private final StringWriter output = new StringWriter();

  @Test
  void answersEveryQueryFromTheGeneratedRows() throws Exception {
    for (TableShape table : Suite.TPCH.tables()) {
      write(table, "whole", "true");
    }

    assertThat(run("whole")).as("%s", output).isZero();
    assertThat(output.toString()).contains("Geometric mean of 22").doesNotContain("| 0 |");
  }

  @Test
  void stopsAtATableThatIsReadAsEmpty() throws Exception {
    write(Suite.TPCH.table("region"), "empty", "false");

    assertThat(run("empty", "--tables", "region")).isEqualTo(2);
    assertThat(output.toString()).contains("duckdb finds 0 rows in region instead of 5");
  }

  private static void write(TableShape table, String shared, String condition)
      throws IOException, SQLException {
    TextData text = Suite.TPCH.text(new DataCache(folder, line -> {}), new Scale(0.01), table);
    Path files =
        Files.createDirectories(
            folder.resolve(shared).resolve("tpch_0_01_parquet_flat").resolve(table.name()));
    Files.createFile(files.resolve("_SUCCESS"));
    String columns =
        table.fields().stream()
            .map(field -> "%s: '%s'".formatted(field.name(), field.type()))
            .collect(joining(", "));
    try (Connection connection = DriverManager.getConnection(DuckDb.IN_MEMORY);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (FROM read_csv('%s/*.txt', delim = '|', header = false, columns = {%s}) WHERE %s) TO '%s/000000_0' (FORMAT parquet)"
              .formatted(text.folder(), columns, condition, files));
    }
  }

  private int run(String shared, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of("tpch --scale 0.01 --partitioning none --warm-ups 0 --repeats 1".split(" ")));
    arguments.addAll(
        List.of(
            "--data",
            folder.toString(),
            "--shared",
            folder.resolve(shared).toString(),
            DuckDb.IN_MEMORY));
    arguments.addAll(List.of(options));
    PrintWriter writer = new PrintWriter(output);
    return SkepBench.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute(arguments.toArray(String[]::new));
  }
}
