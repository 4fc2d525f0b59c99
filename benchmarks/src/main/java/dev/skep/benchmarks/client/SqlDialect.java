package dev.skep.benchmarks.client;

/** The language in which a server takes queries. Benchmarks write theirs in HiveQL. */
public enum SqlDialect {
  HIVEQL,
  STANDARD;

  String translate(String hiveQl) {
    return this == HIVEQL ? hiveQl : StandardSql.of(hiveQl);
  }
}
