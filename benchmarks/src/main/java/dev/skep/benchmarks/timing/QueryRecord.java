package dev.skep.benchmarks.timing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import dev.skep.benchmarks.answer.Agreement;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/** What has been learnt about one query, on all servers. Servers go by their labels. */
public final class QueryRecord {
  private final String name;
  private final ListMultimap<String, Double> milliseconds = ArrayListMultimap.create();
  private final Set<String> failed = new HashSet<>();
  private final Map<String, String> notes = new LinkedHashMap<>();
  private OptionalInt rows = OptionalInt.empty();
  private Optional<Agreement.Level> agreement = Optional.empty();

  QueryRecord(String name) {
    this.name = name;
  }

  void addTime(String server, Duration time) {
    milliseconds.put(server, time.toNanos() / 1e6);
  }

  void addFailure(String server, String message) {
    failed.add(server);
    notes.putIfAbsent(server, message);
  }

  void setRows(int count) {
    rows = OptionalInt.of(count);
  }

  void addComparison(String server, String referenceServer, Agreement found) {
    agreement = Optional.of(Comparators.max(agreement.orElse(found.level()), found.level()));
    if (found.level() == Agreement.Level.DIFFERENT) {
      notes.putIfAbsent(
          server, server + " differs from " + referenceServer + ": " + found.detail());
    }
  }

  String name() {
    return name;
  }

  boolean failedOn(String server) {
    return failed.contains(server);
  }

  /** Empty if the server failed in any round. */
  OptionalDouble medianMilliseconds(String server) {
    return failedOn(server) ? OptionalDouble.empty() : Statistics.median(milliseconds.get(server));
  }

  OptionalInt rows() {
    return rows;
  }

  /** The worst of all comparisons; empty if no two servers answered. */
  Optional<Agreement.Level> agreement() {
    return agreement;
  }

  /** The first failure or difference of each server. */
  Collection<String> notes() {
    return notes.values();
  }
}
