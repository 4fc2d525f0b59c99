package dev.skep.benchmarks.soak;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The JVM that runs a user's jobs. */
enum Placement {
  SERVER(10, Map.of()),
  /** Has a metastore of its own. */
  TENANT_WORKER(3, Map.of()),
  /** Writes to the same tables as the server. */
  SPARK_WORKER(3, Map.of("spark.driver.memory", Soak.HEAP));

  private final int users;
  private final ImmutableMap<String, String> settings;

  Placement(int users, Map<String, String> settings) {
    this.users = users;
    this.settings = ImmutableMap.copyOf(settings);
  }

  List<String> wellBehavedUsers() {
    return IntStream.rangeClosed(1, users).mapToObj(number -> label() + "_" + number).toList();
  }

  /** The user who sends the runaway statements. */
  String carelessUser() {
    return label() + "_careless";
  }

  Map<String, String> settings() {
    return settings;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
