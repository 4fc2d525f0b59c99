package dev.skep.benchmarks.results;

import static java.util.Map.entry;

import dev.skep.benchmarks.process.StartupWorkload;
import dev.skep.benchmarks.synthetic.Interaction;
import dev.skep.benchmarks.synthetic.InteractiveWorkload;
import dev.skep.benchmarks.synthetic.MetastoreWorkload;
import dev.skep.benchmarks.synthetic.WritesWorkload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How many times faster than its peers Skep means to be. TPC-DS targets know a peer by its label.
 */
final class Targets {
  private static final String SPARK = "spark";
  private static final String TEZ = "hive-tez";
  private static final String TRINO = "trino";
  private static final String DUCKDB = "duckdb";

  /** The key of the targets for partitioned tables on HDFS, which are the same for both formats. */
  private static final String HDFS = "hdfs";

  private static final Pattern SCALE_ONE =
      Pattern.compile("tpcds_1_(?<format>parquet|orc)(?:_flat|(?<hdfs>_hdfs))?");

  private static final Map<String, Double> OF_WORKLOADS =
      Map.of(WritesWorkload.NAME, 2.0, MetastoreWorkload.NAME, 10.0);
  private static final Map<String, Double> OF_QUERIES =
      Map.of(
          Interaction.SESSION.title(),
          5.0,
          Interaction.CONSTANT.title(),
          10.0,
          Interaction.TABLES.title(),
          10.0,
          Interaction.FILTER.title(),
          5.0,
          Interaction.GROUP.title(),
          3.0,
          Interaction.CLIENTS.title(),
          3.0,
          Interaction.FETCH.title(),
          2.0,
          Interaction.DASHBOARD.title(),
          20.0,
          StartupWorkload.TITLE,
          2.0);
  private static final Map<List<String>, Double> OF_MEANS =
      Map.ofEntries(
          entry(List.of("parquet", SPARK), 2.0),
          entry(List.of("parquet", TRINO), 2.5),
          entry(List.of("parquet", DUCKDB), 0.2),
          entry(List.of("orc", SPARK), 1.3),
          entry(List.of("orc", TEZ), 5.0),
          entry(List.of("orc", TRINO), 1.5),
          entry(List.of(HDFS, SPARK), 2.5),
          entry(List.of(HDFS, TRINO), 1.5));
  private static final Map<List<String>, Double> OF_WORST_QUERIES =
      Map.of(List.of("parquet", SPARK), 1 / 1.2);

  private Targets() {}

  /** Returns a query's target ratio to the best peer. */
  static Optional<Double> of(SavedQuery query) {
    return Optional.ofNullable(OF_QUERIES.get(query.name()))
        .filter(
            target ->
                List.of(InteractiveWorkload.NAME, StartupWorkload.NAME).contains(query.workload()))
        .or(() -> Optional.ofNullable(OF_WORKLOADS.get(query.workload())));
  }

  static Optional<Double> ofMean(String workload, String peer) {
    return storage(workload).map(storage -> OF_MEANS.get(List.of(storage, peer)));
  }

  static Optional<Double> ofWorstQuery(String workload, String peer) {
    return storage(workload).map(storage -> OF_WORST_QUERIES.get(List.of(storage, peer)));
  }

  private static Optional<String> storage(String workload) {
    return Optional.of(SCALE_ONE.matcher(workload))
        .filter(Matcher::matches)
        .map(parts -> parts.group("hdfs") == null ? parts.group("format") : HDFS);
  }
}
