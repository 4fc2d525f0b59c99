package dev.skep.integration.driver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Sql;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DriverParameterTest extends DriverFixture {
  private ResultSet select(List<?> values) throws SQLException {
    PreparedStatement prepared =
        connection.prepareStatement(
            "SELECT " + String.join(", ", Collections.nCopies(values.size(), "?")));
    for (int i = 0; i < values.size(); i++) {
      prepared.setObject(i + 1, values.get(i));
    }
    ResultSet row = prepared.executeQuery();
    assertThat(row.next()).isTrue();
    return row;
  }

  @Test
  void anyStringComesBackUnchanged() throws SQLException {
    statement.execute("SET hivevar:v=substituted");
    List<String> pieces =
        List.of(
            "'",
            "\"",
            "\\",
            "`",
            "?",
            ";",
            "--",
            "/*",
            "*/",
            "${v}",
            "${hivevar:v}",
            "$",
            "{",
            "{d '2020-01-01'}",
            "\n",
            "\r",
            "\0",
            "1",
            " ",
            "\\u0041",
            "%",
            "_",
            "é",
            "𝄞");
    Random random = new Random(1);
    List<String> values = new ArrayList<>(pieces);
    values.add("");
    for (int i = 0; i < 150; i++) {
      values.add(random.ints(5, 0, pieces.size()).mapToObj(pieces::get).collect(joining()));
    }
    ResultSet row = select(values);
    for (int i = 0; i < values.size(); i++) {
      assertThat(row.getString(i + 1)).isEqualTo(values.get(i));
    }
  }

  @Test
  void otherValuesComeBackUnchanged() throws SQLException {
    List<Object> values =
        List.of(
            true,
            Byte.MIN_VALUE,
            Short.MAX_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            0.1f,
            0.1,
            -1e-300,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            new BigDecimal("-12345678901234567890.0123456789"),
            new byte[] {0, -1, 39},
            Date.valueOf("2024-02-29"),
            Timestamp.valueOf("2024-02-29 01:02:03.000004"),
            LocalDate.of(1, 1, 1),
            LocalDateTime.of(2024, 1, 1, 0, 0),
            Instant.parse("2024-01-02T03:04:05.600Z"),
            Period.of(-1, -2, 0),
            Duration.ofMillis(-90_061_001),
            List.of("a'", "b"),
            Map.of("k", 1L));
    ResultSet row = select(values);
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      Class<?> type =
          value instanceof List ? List.class : value instanceof Map ? Map.class : value.getClass();
      assertThat((Object) row.getObject(i + 1, type)).isEqualTo(value);
    }
  }

  @Test
  void onlyBareMarksAreParameters() throws SQLException {
    PreparedStatement prepared =
        connection.prepareStatement(
            "SELECT '?\\'?', 1-? AS `a?`, -- it's?\n ?, ?, ? IS NULL, size(?) LIMIT?");
    assertThat(prepared.getParameterMetaData().getParameterCount()).isEqualTo(6);
    prepared.setInt(1, -1);
    assertFails("07001", prepared::execute);
    prepared.setObject(2, "2024-02-29", Types.DATE);
    prepared.setCharacterStream(3, new StringReader("abc"), 2);
    prepared.setNull(4, Types.INTEGER);
    prepared.setArray(5, connection.createArrayOf("int", new Integer[] {4, 5, 6}));
    prepared.setObject(6, 1L, Types.BIGINT);
    assertThat(Sql.rows(prepared.executeQuery()))
        .containsExactly("?'? | 2 | 2024-02-29 | ab | true | 3");
    assertThat(prepared.getMetaData().getColumnType(3)).isEqualTo(Types.DATE);
    assertFails("07009", () -> prepared.setInt(7, 0));
    assertFails("0A000", () -> prepared.setObject(1, new Object()));
    assertFails("22003", () -> prepared.setBigDecimal(1, new BigDecimal("1E999999999")));
    assertFails("HY010", () -> prepared.executeQuery("SELECT 1"));
  }

  @Test
  void aStatementIsDescribedWithoutRunning() throws SQLException {
    useOwnDatabase();
    PreparedStatement failing =
        connection.prepareStatement(
            "SELECT assert_true(rand() < 0), DATE '2024-02-29' WHERE ? IS NULL");
    assertThat(failing.getMetaData().getColumnType(2)).isEqualTo(Types.DATE);
    assertThat(connection.prepareStatement("CREATE TABLE described (n INT)").getMetaData())
        .isNull();
    assertFails("42S02", connection.prepareStatement("SELECT * FROM described")::getMetaData);
    assertThat(connection.prepareStatement("SET described=1").getMetaData()).isNull();
    assertThat(row("SET described").getString(1)).isEqualTo("described is undefined");
  }

  @Test
  void aBatchRunsWithEachSetOfValues() throws SQLException {
    useOwnDatabase();
    assertThat(statement.executeUpdate("CREATE TABLE batch (id INT, name STRING)")).isZero();
    PreparedStatement insert =
        connection.prepareStatement("INSERT INTO batch VALUES (?, ?), (0, NULL)");
    for (int id = 1; id <= 2; id++) {
      insert.setInt(1, id);
      insert.setString(2, "o'" + id);
      insert.addBatch();
    }
    assertThat(insert.executeBatch()).containsExactly(2, 2);
    assertThat(insert.executeBatch()).isEmpty();
    assertThat(insert.executeUpdate()).isEqualTo(2);
    assertThat(Sql.rows(statement.executeQuery("SELECT * FROM batch WHERE id > 0")))
        .containsExactlyInAnyOrder("1 | o'1", "2 | o'2", "2 | o'2");
  }
}
