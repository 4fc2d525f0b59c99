package dev.skep.benchmarks.soak;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.List;

/**
 * What a soak is asked to do.
 *
 * @param thinkTime a user's mean pause between two activities
 */
public record SoakPlan(Duration length, Duration thinkTime, long seed, List<Runaway> runaways) {
  /** Each minute, or often enough that a short run has a dozen samples, but not each moment. */
  Duration sampleInterval() {
    return Comparators.min(
        Duration.ofMinutes(1), Comparators.max(Duration.ofSeconds(10), length.dividedBy(12)));
  }

  /**
   * About every three minutes, or often enough that a short run loses each of its two workers. It
   * is no multiple of a minute, so that kills and samples do not keep step.
   */
  Duration killInterval() {
    return Comparators.min(Duration.ofSeconds(187), length.multipliedBy(2).dividedBy(5));
  }

  Duration runawayPause() {
    return thinkTime.multipliedBy(3);
  }
}
