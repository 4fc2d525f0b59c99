package dev.skep.benchmarks.soak;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.Random;

/** Settings that send a session's queries down one path. */
enum Route {
  /** The tables are small, so a query needs no job or runs as one task. */
  DEFAULT(Map.of()),
  DISTRIBUTED(Map.of("skep.spark.small.input.size", "0", "skep.spark.native.enabled", "false")),
  NATIVE(Map.of("skep.spark.small.input.size", "0")),
  MAPREDUCE(Map.of("hive.execution.engine", "mr"));

  private final ImmutableMap<String, String> settings;

  Route(Map<String, String> settings) {
    this.settings = ImmutableMap.copyOf(settings);
  }

  static Route any(Random random) {
    return values()[random.nextInt(values().length)];
  }

  Map<String, String> settings() {
    return settings;
  }
}
