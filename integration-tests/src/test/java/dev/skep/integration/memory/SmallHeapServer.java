package dev.skep.integration.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.conformance.Route;
import org.jspecify.annotations.Nullable;

/**
 * The one server, with default settings and a heap of 1 GB, on which tests run statements that want
 * more memory than there is. Its default database has the table {@code thousand}, in which {@code
 * n} goes from 0 to 999.
 */
public final class SmallHeapServer {
  private static @Nullable SkepServer server;

  private SmallHeapServer() {}

  /** Never close it. */
  public static synchronized SkepServer get() {
    if (server == null) {
      server = SkepServer.builder().heap("1g").withWebPort().start();
      try (Sql sql = server.connect()) {
        sql.execute(
            "CREATE TABLE thousand STORED AS PARQUET AS"
                + " SELECT n FROM (SELECT posexplode(split(space(999), ' ')) AS (n, blank)) t");
      }
    }
    return server;
  }

  /** A session whose queries take the route. */
  public static Sql connect(Route route) {
    Sql sql = get().connect();
    route.settings().forEach(setting -> sql.execute("SET " + setting));
    return sql;
  }

  /** Asserts that the statement fails for lack of memory, in the operator, and harms nobody. */
  public static void assertFailsAlone(Sql sql, String statement, String operator) {
    assertThat(sql.error(statement).getMessage())
        .contains("Not enough memory for", operator, "skep.memory.");
    assertUnharmed();
  }

  /** Asserts that another user's job succeeds, and that the heap has never run out. */
  public static void assertUnharmed() {
    try (Sql other = Sql.connect(get().url(), "neighbour")) {
      other.execute("SET skep.spark.small.input.size=0");
      assertThat(other.rows("SELECT n % 2 AS odd, count(*) FROM thousand GROUP BY n % 2"))
          .containsExactlyInAnyOrder("0 | 500", "1 | 500");
    }
    assertThat(get().console()).doesNotContain("OutOfMemoryError");
  }
}
