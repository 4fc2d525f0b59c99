package dev.skep.backend.memory;

import dev.skep.api.runtime.CurrentStatement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a statement that may be filling the heap.
 *
 * @param allocated the bytes that its threads have allocated, whether they are garbage or not
 * @param growth by how much the heap has grown since its lowest point in the statement's life
 */
record Suspect(CurrentStatement statement, long allocated, long growth) {
  /** It can hold no more than it has allocated, nor more than the heap has grown in its time. */
  long mostHeld() {
    return Math.max(statement.memory().held(), Math.min(allocated, growth));
  }

  /**
   * Chooses among the statements that could hold at least the given bytes, and half as much as any
   * other. One that calls an unaccounted function comes first. Then comes the one that has made the
   * least garbage, since honest work makes much and a hoarder keeps what it allocates.
   */
  static Optional<Suspect> likeliest(List<Suspect> suspects, long leastBytes) {
    long most = suspects.stream().mapToLong(Suspect::mostHeld).max().orElse(0);
    return suspects.stream()
        .filter(suspect -> suspect.mostHeld() >= Math.max(leastBytes, most / 2))
        .max(
            Comparator.comparing(Suspect::callsUnaccountedFunction)
                .thenComparingDouble(Suspect::keptShare));
  }

  private boolean callsUnaccountedFunction() {
    return statement.memory().unaccountedFunction().isPresent();
  }

  private double keptShare() {
    return mostHeld() / (double) Math.max(allocated, mostHeld());
  }
}
