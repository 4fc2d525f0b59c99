package dev.skep.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A data directory of version 1, as {@code data-directory-1.sql} made it, opens whole. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedDataTest {
  /** The metastore and the stamps of indexes hold absolute paths, so it cannot be anywhere else. */
  private static final Path DATA = Path.of("/tmp/skep-data-directory-1");

  private static SkepServer server;
  private static Sql sql;

  @BeforeAll
  static void start() throws IOException {
    FileUtils.deleteDirectory(DATA.toFile());
    try (TarArchiveInputStream archive =
        new TarArchiveInputStream(
            new GZIPInputStream(
                ReleasedDataTest.class.getResourceAsStream("data-directory-1.tar.gz")))) {
      for (TarArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        Path path = DATA.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          Files.copy(archive, path);
          Files.setLastModifiedTime(path, entry.getLastModifiedTime());
        }
      }
    }
    server =
        SkepServer.builder()
            .dataDirectory(DATA)
            .jvmOption("-Dskep.host.zone=America/Los_Angeles")
            .start();
    sql = server.connect();
    sql.execute("USE shop");
  }

  @AfterAll
  static void stop() throws IOException {
    sql.close();
    server.close();
    FileUtils.deleteDirectory(DATA.toFile());
  }

  @ParameterizedTest
  @ValueSource(strings = {"texts", "parquets", "avros", "orcs", "buckets", "everything"})
  void everyTableHasItsRows(String table) {
    assertThat(sql.rows("SELECT * FROM " + table + " ORDER BY id"))
        .containsExactly(
            "1 | é | 2024-03-10 02:30:00.123 | 2024-01-05",
            "2 | ， | 1969-07-20 20:17:40.0 | 2024-01-06");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquets", "orcs"})
  void indexesAreStillUsed(String table) {
    String query = "SELECT day FROM " + table + " WHERE id = 2";

    assertThat(sql.log(query)).anyMatch(line -> line.contains("Using index by_id"));
    assertThat(sql.rows(query)).containsExactly("2024-01-06");
  }

  @Test
  void aViewKeepsTheKeyOfAFullJoinWithUsing() {
    assertThat(sql.rows("SELECT * FROM joined ORDER BY day"))
        .containsExactly("1 | 2024-01-05", "2 | 2024-01-06");
  }

  /** It comes last, since it drops a table that the others read. */
  @Test
  @Order(Integer.MAX_VALUE)
  void storedPartitionsCanBeAlteredAndDropped() {
    sql.execute(
        "ANALYZE TABLE texts PARTITION (day) COMPUTE STATISTICS FOR COLUMNS",
        "ALTER TABLE texts ADD COLUMNS (extra INT) CASCADE",
        "ALTER TABLE texts CHANGE name label STRING CASCADE",
        "ALTER TABLE texts RENAME TO moved",
        "ALTER TABLE moved DROP PARTITION (day < '2024-01-06')",
        "INSERT INTO moved PARTITION (day='2024-01-06') VALUES (3, 'new', NULL, 7)");
    server.kill();
    server = server.restart();
    sql = server.connect();
    sql.execute("USE shop");

    assertThat(sql.rows("SELECT id, label, extra, day FROM moved ORDER BY id"))
        .containsExactly("2 | ， | NULL | 2024-01-06", "3 | new | 7 | 2024-01-06");
    assertThat(sql.rows("DESCRIBE moved PARTITION (day='2024-01-06')"))
        .anyMatch(row -> row.startsWith("extra"));

    sql.execute(
        "DROP DATABASE shop CASCADE",
        "CREATE DATABASE shop",
        "CREATE TABLE shop.moved (id INT) PARTITIONED BY (day DATE)");
    assertThat(sql.rows("SHOW PARTITIONS shop.moved")).isEmpty();
  }

  @Test
  void constraintsStillHold() {
    assertThat(sql.error("INSERT INTO texts VALUES (0, 'zero', NULL, '2024-01-05')").getMessage())
        .contains("id > 0");
  }
}
