package dev.skep.benchmarks.data;

import java.util.Locale;

/** How a benchmark table's files are written. */
public enum FileFormat {
  PARQUET("STORED AS PARQUET"),
  ORC("STORED AS ORC"),
  TEXT("ROW FORMAT DELIMITED FIELDS TERMINATED BY '" + TextData.SEPARATOR + "' STORED AS TEXTFILE");

  private final String clauses;

  FileFormat(String clauses) {
    this.clauses = clauses;
  }

  String clauses() {
    return clauses;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
