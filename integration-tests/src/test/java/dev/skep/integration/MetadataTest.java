package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The nine metadata calls through the stock driver. Rows are as Hive 4.1 gives them. */
class MetadataTest {
  private static Sql sql;
  private static DatabaseMetaData metadata;

  @BeforeAll
  static void createTables() throws SQLException {
    sql = SkepServer.shared().connect();
    sql.execute(
        "CREATE DATABASE meta_data",
        "CREATE DATABASE metaxdata",
        "USE meta_data",
        "CREATE TABLE parent (id INT, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE)",
        """
        CREATE TABLE child (flag BOOLEAN COMMENT 'x', parent_id INT, price DECIMAL(8,2), code CHAR(3), at_time TIMESTAMP, tags ARRAY<INT>,
          CONSTRAINT fk FOREIGN KEY (parent_id) REFERENCES meta_data.parent (id) DISABLE NOVALIDATE)
        COMMENT 'remark' PARTITIONED BY (part STRING)""",
        "CREATE VIEW seen AS SELECT 1 AS a");
    metadata = sql.connection().getMetaData();
  }

  @AfterAll
  static void disconnect() {
    sql.close();
  }

  @Test
  void keysOfDifferentTablesMayShareAName() {
    try (Sql own = SkepServer.shared().connectToNewDatabase()) {
      own.execute("CREATE TABLE narrow (a INT, CONSTRAINT shared PRIMARY KEY (a) DISABLE)");
      for (int copy = 0; copy < 5; copy++) {
        own.execute(
            "CREATE TABLE wide%d (a INT, b INT, c INT, CONSTRAINT shared PRIMARY KEY (a, b, c) DISABLE)"
                .formatted(copy));
        assertThat(String.join("\n", own.rows("SHOW CREATE TABLE wide" + copy)))
            .containsPattern("shared.* PRIMARY KEY \\(.*a.*b.*c.*\\)");
      }
    }
  }

  @Test
  void catalogsAndTableTypes() throws SQLException {
    assertThat(Sql.labels(metadata.getCatalogs())).containsExactly("TABLE_CAT");
    assertThat(Sql.rows(metadata.getCatalogs())).isEmpty();
    assertThat(Sql.rows(metadata.getTableTypes())).containsExactly("TABLE", "VIEW");
  }

  @Test
  void schemasByPattern() throws SQLException {
    assertThat(Sql.rows(metadata.getSchemas(null, "META_DATA")))
        .containsExactly("meta_data | ", "metaxdata | ");
    assertThat(Sql.rows(metadata.getSchemas(null, "meta\\_.*"))).containsExactly("meta_data | ");
    assertThat(Sql.rows(metadata.getSchemas())).contains("default | ");
  }

  @Test
  void tablesByPatternAndType() throws SQLException {
    String unused = " | NULL".repeat(5);
    assertThat(Sql.rows(metadata.getTables(null, "meta\\_data", "%", null)))
        .containsExactly(
            " | meta_data | child | TABLE | remark" + unused,
            " | meta_data | parent | TABLE | NULL" + unused,
            " | meta_data | seen | VIEW | NULL" + unused);
    assertThat(Sql.rows(metadata.getTables("", "meta%", null, new String[] {"VIEW"})))
        .singleElement()
        .asString()
        .contains("seen");
    assertThat(Sql.rows(metadata.getTables(null, "nowhere", "%", null))).isEmpty();
  }

  @Test
  void columnsWithPartitionColumnsLast() throws SQLException {
    String pattern =
        "NULL | meta_data | child | %s | 1 | %s | NULL | NULL | NULL | NULL | %d | YES | NULL | NULL | NULL | NULL | NO";
    assertThat(Sql.rows(metadata.getColumns(null, "meta_data", "child", null)))
        .containsExactly(
            pattern.formatted("flag | 16 | BOOLEAN | NULL | NULL | 0 | NULL", "x", 1),
            pattern.formatted("parent_id | 4 | INT | 10 | NULL | 0 | 10", "NULL", 2),
            pattern.formatted("price | 3 | DECIMAL | 8 | NULL | 2 | 10", "NULL", 3),
            pattern.formatted("code | 1 | CHAR | 3 | NULL | NULL | NULL", "NULL", 4),
            pattern.formatted("at_time | 93 | TIMESTAMP | 29 | NULL | 9 | NULL", "NULL", 5),
            pattern.formatted("tags | 2003 | array<int> | NULL | NULL | NULL | NULL", "NULL", 6),
            pattern.formatted("part | 12 | STRING | 2147483647 | NULL | NULL | NULL", "NULL", 7));
    assertThat(Sql.rows(metadata.getColumns(null, "meta_data", "child", "PRI%")))
        .singleElement()
        .asString()
        .contains("| 3 | YES");
  }

  @Test
  void typeInfo() throws SQLException {
    assertThat(Sql.rows(metadata.getTypeInfo()))
        .hasSize(23)
        .contains(
            "DECIMAL | 3 | 38 | NULL | NULL | NULL | 1 | false | 3 | false | false | false | NULL | 0 | 0 | NULL | NULL | 10",
            "STRING | 12 | NULL | NULL | NULL | NULL | 1 | true | 3 | true | false | false | NULL | 0 | 0 | NULL | NULL | NULL",
            "MAP | 2000 | NULL | NULL | NULL | NULL | 1 | false | 0 | true | false | false | NULL | 0 | 0 | NULL | NULL | NULL");
  }

  @Test
  void functions() throws SQLException {
    assertThat(Sql.rows(metadata.getFunctions(null, null, "explode")))
        .singleElement()
        .asString()
        .startsWith("NULL | NULL | explode |  | 2 | ");
    assertThat(Sql.rows(metadata.getFunctions("", "", "ab_")))
        .singleElement()
        .asString()
        .startsWith("NULL | NULL | abs |  | 1 | ");
    assertThat(Sql.rows(metadata.getFunctions(null, "meta_data", "abs"))).isEmpty();
  }

  @Test
  void keys() throws SQLException {
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, "meta_data", "parent")))
        .containsExactly("NULL | meta_data | parent | id | 1 | pk");
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, null, "missing"))).isEmpty();
    assertThat(
            Sql.rows(
                metadata.getCrossReference(
                    null, "meta_data", "parent", null, "meta_data", "child")))
        .containsExactly(
            "NULL | meta_data | parent | id | NULL | meta_data | child | parent_id | 1 | 0 | 0 | fk | pk | 0");
    assertThat(Sql.rows(metadata.getCrossReference(null, null, null, null, null, "child")))
        .hasSize(1);
    assertThat(Sql.rows(metadata.getCrossReference(null, null, null, null, null, null))).isEmpty();
  }
}
