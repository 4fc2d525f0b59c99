package dev.skep.benchmarks.soak;

import com.google.common.collect.Range;
import dev.skep.benchmarks.timing.Statistics;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a resource has moved. The first quarter of a run is its warm-up; the early median is that of
 * the second quarter, and the late one that of the last.
 */
record Trend(Resource resource, double early, double late, long peak) {
  /** Empty if one of the two quarters has no sample. */
  static Optional<Trend> of(Resource resource, List<Sample> samples, Duration length) {
    OptionalDouble early = median(resource, samples, length.dividedBy(4), length.dividedBy(2));
    OptionalDouble late = median(resource, samples, length.multipliedBy(3).dividedBy(4), length);
    if (early.isEmpty() || late.isEmpty()) {
      return Optional.empty();
    }
    long peak = samples.stream().mapToLong(sample -> sample.of(resource)).max().orElseThrow();
    return Optional.of(new Trend(resource, early.getAsDouble(), late.getAsDouble(), peak));
  }

  private static OptionalDouble median(
      Resource resource, List<Sample> samples, Duration after, Duration until) {
    return Statistics.median(
        samples.stream()
            .filter(sample -> Range.openClosed(after, until).contains(sample.time()))
            .map(sample -> (double) sample.of(resource))
            .toList());
  }

  double limit() {
    return resource.limit(early);
  }

  boolean isLevel() {
    return late <= limit();
  }
}
