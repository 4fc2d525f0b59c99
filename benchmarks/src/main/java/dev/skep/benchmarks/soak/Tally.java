package dev.skep.benchmarks.soak;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Collects what the threads of a soak have seen. */
final class Tally {
  /** The things that are counted, each by a name of its own. */
  enum Count {
    ACTIVITIES("Activities of well-behaved users"),
    MODES("Checked queries"),
    WRITES("Audited writes"),
    RUNAWAYS("Runaways"),
    KILLED_WORKERS("Killed workers"),
    EXCUSED_FAILURES("Statements that failed with their killed worker");

    private final String description;

    Count(String description) {
      this.description = description;
    }

    String description() {
      return description;
    }
  }

  /** The things that are timed. */
  enum Timing {
    SHORT_QUERY("A short query in the server"),
    SHORT_QUERY_BESIDE_RUNAWAY("The same, beside a runaway"),
    SHORT_QUERY_IN_WORKER("A short query in a worker, which may have to start"),
    STOP("From a cancel or timeout to the end of the work");

    private final String description;

    Timing(String description) {
      this.description = description;
    }

    String description() {
      return description;
    }
  }

  /** A broken server fails every statement, and the first failures say why. */
  private static final int FAULTS_SHOWN = 50;

  private final Consumer<String> progress;
  private final SetMultimap<Fault, String> faults = LinkedHashMultimap.create();
  private final Map<Count, Multiset<String>> counts = new EnumMap<>(Count.class);
  private final ListMultimap<Timing, Duration> times = ArrayListMultimap.create();

  Tally(Consumer<String> progress) {
    this.progress = progress;
  }

  /** Records a fault. Equal texts are one fault, which several audits have found. */
  synchronized void fault(Fault fault, String text) {
    if (faults.put(fault, text) && faults.get(fault).size() <= FAULTS_SHOWN) {
      progress.accept(fault + ": " + text);
    }
  }

  synchronized void count(Count count, Object name) {
    counts
        .computeIfAbsent(count, unused -> TreeMultiset.create())
        .add(name.toString().toLowerCase(Locale.ROOT));
  }

  synchronized void time(Timing timing, Duration time) {
    times.put(timing, time);
  }

  synchronized ImmutableSetMultimap<Fault, String> faults() {
    return ImmutableSetMultimap.copyOf(faults);
  }

  synchronized ImmutableMultiset<String> counts(Count count) {
    return ImmutableMultiset.copyOf(counts.getOrDefault(count, ImmutableMultiset.of()));
  }

  synchronized List<Duration> times(Timing timing) {
    return List.copyOf(times.get(timing));
  }
}
