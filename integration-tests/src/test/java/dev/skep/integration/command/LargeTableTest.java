package dev.skep.integration.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.OperationState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another user's writes go on while a table of many partitions is changed. */
@Tag("slow")
class LargeTableTest {
  private static final int PARTITIONS = 5000;

  private final QuerySession owner = QueryRunner.shared().connectToNewDatabase();
  private final QuerySession other = QueryRunner.shared().connectAs("other");
  private int inserted;

  @Test
  void othersWriteWhileItIsAlteredRenamedAndDropped() {
    String database = owner.value("SELECT current_database()");
    other.execute("CREATE TABLE beside_large (id INT) PARTITIONED BY (p INT)");
    owner.execute("CREATE TABLE large (id INT) PARTITIONED BY (p INT)");

    besideWrites(addPartitionsTo("large"));
    besideWrites("ALTER TABLE large ADD COLUMNS (name STRING) CASCADE");
    owner.execute("INSERT INTO large PARTITION (p=4321) VALUES (1, 'one')");
    besideWrites("ALTER TABLE large RENAME TO renamed");

    assertThat(owner.rows("SHOW PARTITIONS renamed")).hasSize(PARTITIONS);
    assertThat(owner.rows("SELECT * FROM renamed WHERE p > 4300 AND p < 4400"))
        .containsExactly("1 | one | 4321");

    besideWrites("DROP DATABASE " + database + " CASCADE");
    owner.execute(
        "CREATE DATABASE " + database, "CREATE TABLE renamed (id INT) PARTITIONED BY (p INT)");

    assertThat(owner.rows("SHOW PARTITIONS renamed")).isEmpty();
    assertThat(other.value("SELECT sum(id) FROM beside_large")).isEqualTo(String.valueOf(inserted));
    other.execute("DROP TABLE beside_large");
  }

  @Test
  void aCancelledAddTakesItsPartitionsBack() {
    owner.execute("CREATE TABLE undone (id INT) PARTITIONED BY (p INT)");

    cancelOncePartitionsShow(addPartitionsTo("undone"), "undone");

    owner.execute("MSCK REPAIR TABLE undone");
    assertThat(owner.rows("SHOW PARTITIONS undone")).isEmpty();
  }

  @Test
  void aCancelledRepairKeepsWhatItHasRepaired(@TempDir Path directory) throws IOException {
    for (int value = 0; value < PARTITIONS; value++) {
      Files.createDirectory(directory.resolve("p=" + value));
    }
    owner.execute(
        "CREATE EXTERNAL TABLE found (id INT) PARTITIONED BY (p INT) LOCATION '" + directory + "'");

    cancelOncePartitionsShow("MSCK REPAIR TABLE found", "found");

    assertThat(owner.rows("SHOW PARTITIONS found")).hasSizeBetween(1, PARTITIONS - 1);
  }

  private void cancelOncePartitionsShow(String ddl, String table) {
    ConditionFactory patiently =
        await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofMinutes(2));
    Operation running = owner.start(ddl);
    patiently.until(() -> !owner.rows("SHOW PARTITIONS " + table).isEmpty());
    running.cancel();
    assertThat(running.status().state()).isEqualTo(OperationState.CANCELLED);
    patiently.until(() -> !running.isStopping());
  }

  private static String addPartitionsTo(String table) {
    return IntStream.range(0, PARTITIONS)
        .mapToObj(value -> "PARTITION (p=" + value + ")")
        .collect(joining(" ", "ALTER TABLE " + table + " ADD ", ""));
  }

  private void besideWrites(String ddl) {
    CompletableFuture<Void> running = CompletableFuture.runAsync(() -> owner.execute(ddl));
    do {
      other.execute("INSERT INTO beside_large PARTITION (p=" + inserted++ % 10 + ") VALUES (1)");
    } while (!running.isDone());
    running.join();
  }
}
