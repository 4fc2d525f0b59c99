package dev.skep.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.skep.benchmarks.soak.Tally.Count;
import dev.skep.benchmarks.soak.WriteLedger.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final Tally tally = new Tally(line -> {});

  VerdictTest() {
    tally.count(Count.WRITES, Outcome.ACKNOWLEDGED);
  }

  /** A sample for each minute, in which all other resources stay at 200. */
  private static List<Sample> samples(int minutes, Resource moving, IntToLongFunction byMinute) {
    return IntStream.rangeClosed(1, minutes)
        .mapToObj(
            minute ->
                new Sample(
                    Duration.ofMinutes(minute),
                    Maps.toMap(
                        List.of(Resource.values()),
                        resource -> resource == moving ? byMinute.applyAsLong(minute) : 200L)))
        .toList();
  }

  private List<String> reasons(Resource moving, IntToLongFunction byMinute) {
    return Verdict.of(tally, samples(60, moving, byMinute), HOUR).reasons();
  }

  @Test
  void aSteadyRiseOfAnyResourceFails() {
    for (Resource resource : Resource.values()) {
      assertThat(reasons(resource, minute -> 200 + 8 * minute))
          .containsExactly(resource.title() + " is not level");
    }
  }

  @Test
  void warmUpSpikesAndFallsAreLevel() {
    assertThat(reasons(Resource.HEAP, minute -> Math.min(300, 20 * minute))).isEmpty();
    assertThat(reasons(Resource.HEAP, minute -> minute > 55 ? 900 : 200)).isEmpty();
    assertThat(reasons(Resource.HEAP, minute -> 900 - 10 * minute)).isEmpty();
  }

  @Test
  void theToleranceIsAShareOfTheEarlyMedianAndASlack() {
    assertThat(reasons(Resource.HEAP, minute -> minute > 45 ? 236 : 200)).isEmpty();
    assertThat(reasons(Resource.HEAP, minute -> minute > 45 ? 237 : 200)).hasSize(1);
  }

  @Test
  void aRunWhoseSamplesEndEarlyFails() {
    assertThat(Verdict.of(tally, samples(40, Resource.HEAP, minute -> 200), HOUR).reasons())
        .contains("Threads has too few samples");
  }

  @Test
  void aShortRunIsJudgedByItsFaultsAlone() {
    List<Sample> rising = samples(8, Resource.HEAP, minute -> 100 * minute);
    assertThat(Verdict.of(tally, rising, Duration.ofMinutes(8)).passed()).isTrue();

    tally.fault(Fault.WRONG_ANSWER, "2 + 2 gave 5");

    Verdict verdict = Verdict.of(tally, rising, Duration.ofMinutes(8));
    assertThat(verdict.passed()).isFalse();
    assertThat(SoakReport.summary(tally, rising, Duration.ofMinutes(8), verdict))
        .contains("**Failed.**", "Wrong answers: 1. The first: 2 + 2 gave 5");
  }

  @Test
  void aRunThatWroteNothingFails() {
    assertThat(Verdict.of(new Tally(line -> {}), List.of(), Duration.ofMinutes(1)).reasons())
        .containsExactly("No write was acknowledged");
  }
}
