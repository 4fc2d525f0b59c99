package dev.skep.benchmarks.soak;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the clients were told of their writes to one table, and so what it must hold. Appends may
 * overlap. A table that is overwritten must have one writer, who is also its only reader.
 */
final class WriteLedger {
  /** What a client knows of its write. */
  enum Outcome {
    ACKNOWLEDGED,
    /** The server said that it failed or was cancelled. */
    REFUSED,
    /** It is still running, or its answer was lost. */
    UNKNOWN
  }

  enum Mode {
    APPEND,
    OVERWRITE
  }

  /** A write's rows carry its id, and are numbered from 0. */
  record Write(long id, int rows, Mode mode) {}

  /** The rows of one write that a table holds. */
  record Found(long rows, long distinctRows) {}

  private final Map<Write, Outcome> outcomes = new LinkedHashMap<>();

  synchronized Write begin(int rows, Mode mode) {
    Write write = new Write(outcomes.size(), rows, mode);
    outcomes.put(write, Outcome.UNKNOWN);
    return write;
  }

  /** The first answer stands: failing to close a statement does not take its write back. */
  synchronized void settle(Write write, Outcome outcome) {
    outcomes.replace(write, Outcome.UNKNOWN, outcome);
  }

  synchronized Map<Write, Outcome> outcomes() {
    return new LinkedHashMap<>(outcomes);
  }

  /** Reads the table, as rows by the id of their write, and describes each discrepancy. */
  List<String> audit(Supplier<Map<Long, Found>> reader) {
    Map<Write, Outcome> known = outcomes();
    Map<Long, Found> found = new HashMap<>(reader.get());
    outcomes().keySet().forEach(later -> known.putIfAbsent(later, Outcome.UNKNOWN));
    long lastOverwrite =
        known.entrySet().stream()
            .filter(entry -> entry.getKey().mode() == Mode.OVERWRITE)
            .filter(
                entry ->
                    entry.getValue() == Outcome.ACKNOWLEDGED
                        || (entry.getValue() == Outcome.UNKNOWN
                            && found.containsKey(entry.getKey().id())))
            .mapToLong(entry -> entry.getKey().id())
            .max()
            .orElse(0);
    List<String> discrepancies = new ArrayList<>();
    known.forEach(
        (write, outcome) ->
            discrepancy(write, outcome, found.remove(write.id()), lastOverwrite)
                .ifPresent(text -> discrepancies.add("write " + write.id() + " " + text)));
    found.keySet().forEach(id -> discrepancies.add("write " + id + " was never sent"));
    return discrepancies;
  }

  private static Optional<String> discrepancy(
      Write write, Outcome outcome, @Nullable Found found, long lastOverwrite) {
    boolean overwritten = write.id() < lastOverwrite;
    if (found == null) {
      return outcome == Outcome.ACKNOWLEDGED && !overwritten
          ? Optional.of("was acknowledged, but is lost")
          : Optional.empty();
    } else if (outcome == Outcome.REFUSED) {
      return Optional.of("failed or was cancelled, but is there");
    } else if (outcome == Outcome.ACKNOWLEDGED && overwritten) {
      return Optional.of("was overwritten, but is there");
    } else if (!found.equals(new Found(write.rows(), write.rows()))) {
      return Optional.of(
          "had %d rows, but %d are there, of which %d differ"
              .formatted(write.rows(), found.rows(), found.distinctRows()));
    }
    return Optional.empty();
  }
}
