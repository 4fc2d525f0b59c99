package dev.skep.benchmarks.soak;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/**
 * What the server used at one moment.
 *
 * @param time since the load began
 */
record Sample(Duration time, Map<Resource, Long> values) {
  long of(Resource resource) {
    return Objects.requireNonNull(values.get(resource));
  }
}
