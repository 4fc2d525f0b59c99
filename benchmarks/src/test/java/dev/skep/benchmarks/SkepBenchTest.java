package dev.skep.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.client.ServerUnderTest;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkepBenchTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tpcds                                               | Name at least one server
      tpcds localhost:10000                               | server as [LABEL=]jdbc:hive2://
      tpcds --scale NaN                                   | the scale must be from 0.01
      tpcds --stop-after generate --tables sales          | no such table
      tpcds --stop-after generate --queries q100          | no query 'q100'
      tpch --stop-after generate --queries q23            | names run from q1 to q22
      tpcds jdbc:duckdb:                                  | give --shared
      tpcds --shared files --format orc jdbc:duckdb:      | Parquet only, not on orc
      tpch --shared hdfs://127.0.0.1:1/a jdbc:duckdb:     | local files only
      writes jdbc:duckdb:                                 | server as [LABEL=]jdbc:hive2://
      text-scan --repeats 0                               | is not a whole number from 1
      partitions a=jdbc:hive2://127.0.0.1:1 a=jdbc:hive2://127.0.0.1:2 | its own label
      """)
  void refusesBadUsage(String arguments, String complaint) {
    StringWriter errors = new StringWriter();

    int status =
        SkepBench.commandLine().setErr(new PrintWriter(errors)).execute(arguments.split(" "));

    assertThat(status).isEqualTo(2);
    assertThat(errors.toString()).contains(complaint);
  }

  @Test
  void labelsAreOptional() {
    String url = "jdbc:hive2://localhost:10000/;password=secret?hive.execution.engine=mr";

    assertThat(ServerUnderTest.parse("on mr=" + url)).isEqualTo(new ServerUnderTest("on mr", url));
    assertThat(ServerUnderTest.parse(url)).isEqualTo(new ServerUnderTest("localhost:10000", url));
  }
}
