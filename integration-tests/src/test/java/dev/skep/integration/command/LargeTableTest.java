package dev.skep.integration.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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

    besideWrites(
        IntStream.range(0, PARTITIONS)
            .mapToObj(value -> "PARTITION (p=" + value + ")")
            .collect(joining(" ", "ALTER TABLE large ADD ", "")));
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

  private void besideWrites(String ddl) {
    CompletableFuture<Void> running = CompletableFuture.runAsync(() -> owner.execute(ddl));
    do {
      other.execute("INSERT INTO beside_large PARTITION (p=" + inserted++ % 10 + ") VALUES (1)");
    } while (!running.isDone());
    running.join();
  }
}
