package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.soak.Tally.Count;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why a soak has failed; it has passed if there is no reason. */
public record Verdict(List<String> reasons) {
  /** In a shorter run, the JVM is still loading and compiling classes after the first quarter. */
  static final Duration SHORTEST_JUDGED_RUN = Duration.ofMinutes(40);

  /** The aim is two seconds. This limit allows for a busy machine, and the forced collections. */
  static final Duration LONGEST_STOP = Duration.ofSeconds(10);

  static Verdict of(Tally tally, List<Sample> samples, Duration length) {
    List<String> reasons = new ArrayList<>();
    tally
        .faults()
        .asMap()
        .forEach(
            (fault, texts) ->
                reasons.add(
                    "%s: %d. The first: %s"
                        .formatted(fault.description(), texts.size(), texts.iterator().next())));
    if (!tally.counts(Count.WRITES).contains("acknowledged")) {
      reasons.add("No write was acknowledged");
    }
    if (judgesLevels(length)) {
      for (Resource resource : Resource.values()) {
        Optional<Trend> trend = Trend.of(resource, samples, length);
        if (trend.isEmpty()) {
          reasons.add(resource.title() + " has too few samples");
        } else if (!trend.get().isLevel()) {
          reasons.add(resource.title() + " is not level");
        }
      }
    }
    return new Verdict(reasons);
  }

  static boolean judgesLevels(Duration length) {
    return length.compareTo(SHORTEST_JUDGED_RUN) >= 0;
  }

  public boolean passed() {
    return reasons.isEmpty();
  }
}
