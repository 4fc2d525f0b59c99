package dev.skep.integration.memory;

import static dev.skep.integration.memory.SmallHeapServer.assertFailsAlone;
import static dev.skep.integration.memory.SmallHeapServer.assertUnharmed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Sql;
import dev.skep.integration.conformance.Route;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and scripts whose rows are large, or have no end. */
class LargeRowTest {
  private static final String ROW = "a row of a file";

  @Test
  void aTextFileWithNoLineEndFailsItsReaderAlone(@TempDir Path folder) throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("zeros").toFile(), "rw")) {
      sparse.setLength(900 << 20);
    }
    try (Sql sql = SmallHeapServer.get().connect()) {
      sql.execute(
          "CREATE EXTERNAL TABLE endless (s STRING) LOCATION '%s'".formatted(folder.toUri()));
      assertFailsAlone(sql, "SELECT length(s) FROM endless", ROW);
      assertFailsAlone(
          sql,
          "CREATE TABLE described STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='%s')"
              .formatted(folder.resolve("zeros").toUri()),
          "the file");
    }
  }

  @Test
  void soDoesACompressedOne(@TempDir Path folder) throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("zeros.gz")))) {
      for (int megabyte = 0; megabyte < 200; megabyte++) {
        out.write(new byte[1 << 20]);
      }
    }
    try (Sql sql = SmallHeapServer.get().connect()) {
      sql.execute(
          "CREATE EXTERNAL TABLE endless_gzip (s STRING) LOCATION '%s'".formatted(folder.toUri()));
      assertFailsAlone(sql, "SELECT length(s) FROM endless_gzip", ROW);
    }
  }

  @Test
  void soDoesAScriptThatEndsNoLine() {
    try (Sql sql = SmallHeapServer.get().connect()) {
      assertFailsAlone(sql, "SELECT TRANSFORM(n) USING 'cat /dev/zero' AS s FROM thousand", ROW);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void aTableOfLargeRowsThatExceedsTheHeapIsWrittenAndRead(String format) {
    try (Sql sql = SmallHeapServer.connect(Route.DISTRIBUTED)) {
      sql.execute(
          "SET hive.merge.mapfiles=false",
          ("CREATE TABLE large_%1$s STORED AS %1$s TBLPROPERTIES ('orc.compress'='SNAPPY', 'parquet.compression'='SNAPPY')"
                  + " AS SELECT rpad(n, 5000000, repeat('x', 1000)) AS s FROM thousand WHERE n < 220")
              .formatted(format));
      assertThat(sql.value("SELECT sum(octet_length(s)) FROM large_" + format))
          .isEqualTo("1100000000");
      sql.execute("DROP TABLE large_" + format);
    }
    assertUnharmed();
  }
}
