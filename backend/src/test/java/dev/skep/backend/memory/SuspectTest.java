package dev.skep.backend.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.runtime.CurrentStatement;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuspectTest {
  private static Suspect suspect(long allocated, long growth) {
    return new Suspect(new CurrentStatement(new Cancellation()), allocated, growth);
  }

  @Test
  void theOneThatKeepsWhatItAllocatesIsBlamedAndNotABusierOrALaterOne() {
    Suspect hoarder = suspect(800, 700);

    assertThat(Suspect.likeliest(List.of(suspect(50_000, 750), hoarder, suspect(60, 60)), 40))
        .contains(hoarder);
  }

  @Test
  void aFunctionThatMakesGarbageBesideItsHoardIsStillBlamed() {
    Suspect hoarder = suspect(50_000, 700);
    hoarder.statement().memory().noteUnaccounted("hoard");

    assertThat(Suspect.likeliest(List.of(suspect(800, 750), hoarder), 40)).contains(hoarder);
  }

  @Test
  void nobodyIsBlamedForAHeapThatWasFullBeforeTheyBegan() {
    assertThat(Suspect.likeliest(List.of(suspect(50_000, 10)), 40)).isEmpty();
  }
}
