package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.client.JdbcClient;
import java.util.List;

/** The tables that all users of one metastore share. */
final class Tables {
  /** Parquet, which the native route needs. Each row follows from its id. */
  static final String FACTS = "facts";

  static final int FACT_ROWS = 50_000;

  /** The first rows of {@link #FACTS}, in ORC. */
  static final String SMALL = "small";

  static final int SMALL_ROWS = 2_000;

  /** A text table with a row for each {@code kind}, and the {@code region} that it is in. */
  static final String KINDS = "kinds";

  static final int REGIONS = 7;
  private static final int KIND_ROWS = 1_000;

  private final WrittenTable plain = WrittenTable.plain("shared", "TEXTFILE");
  private final WrittenTable partitioned = WrittenTable.partitioned("shared_parts", "ORC");

  static int kind(int id) {
    return id % KIND_ROWS;
  }

  static String name(int id) {
    return "name " + id;
  }

  void create(JdbcClient client) {
    client.execute(
        "CREATE TABLE %s STORED AS PARQUET AS SELECT id, id %% %d kind, concat('name ', id) name FROM (SELECT posexplode(split(space(%d), ' ')) AS (id, blank)) numbers"
            .formatted(FACTS, KIND_ROWS, FACT_ROWS - 1));
    client.execute(
        "CREATE TABLE %s STORED AS ORC AS SELECT * FROM %s WHERE id < %d"
            .formatted(SMALL, FACTS, SMALL_ROWS));
    client.execute(
        "CREATE TABLE %s AS SELECT id code, id %% %d region FROM %s WHERE id < %d"
            .formatted(KINDS, REGIONS, SMALL, KIND_ROWS));
    written().forEach(table -> client.execute(table.definition()));
  }

  /** The tables that everybody appends to. */
  List<WrittenTable> written() {
    return List.of(plain, partitioned);
  }
}
