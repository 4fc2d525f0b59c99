package dev.skep.benchmarks.soak;

import com.google.common.collect.Multiset;
import com.google.common.math.Quantiles;
import dev.skep.benchmarks.soak.Tally.Count;
import dev.skep.benchmarks.soak.Tally.Timing;
import dev.skep.benchmarks.timing.Markdown;
import dev.skep.benchmarks.timing.Statistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The Markdown that a soak prints. */
final class SoakReport {
  private SoakReport() {}

  /** The head of the table that gets a line for each sample. */
  static String header() {
    List<String> titles = new ArrayList<>(List.of("Minute", "Activities", "Faults", "Cores"));
    Arrays.stream(Resource.values()).map(Resource::title).forEach(titles::add);
    return Markdown.table(titles, List.of()).strip();
  }

  static String line(Sample sample, Tally tally, double cores) {
    List<String> cells = new ArrayList<>();
    cells.add(Markdown.figure(sample.time().toSeconds() / 60.0));
    cells.add(Integer.toString(tally.counts(Count.ACTIVITIES).size()));
    cells.add(Integer.toString(tally.faults().size()));
    cells.add(Markdown.ratio(cores));
    Arrays.stream(Resource.values()).forEach(each -> cells.add(Long.toString(sample.of(each))));
    return Markdown.line(cells).strip();
  }

  static String summary(Tally tally, List<Sample> samples, Duration length, Verdict verdict) {
    return String.join(
        "\n",
        Markdown.notes(counts(tally)),
        timings(tally),
        trends(samples, length),
        verdict.passed() ? "**Passed.**" : "**Failed.**\n" + Markdown.notes(verdict.reasons()));
  }

  private static List<String> counts(Tally tally) {
    List<String> lines = new ArrayList<>();
    for (Count count : Count.values()) {
      Multiset<String> names = tally.counts(count);
      String parts =
          names.entrySet().stream()
              .map(entry -> entry.getCount() + " " + entry.getElement().replace('_', ' '))
              .collect(Collectors.joining(", ", " (", ")"));
      lines.add(count.description() + ": " + names.size() + (names.isEmpty() ? "" : parts));
    }
    for (Fault fault : Fault.values()) {
      lines.add(fault.description() + ": " + tally.faults().get(fault).size());
    }
    return lines;
  }

  private static String timings(Tally tally) {
    List<List<String>> rows = new ArrayList<>();
    for (Timing timing : Timing.values()) {
      List<Double> times = tally.times(timing).stream().map(Statistics::milliseconds).toList();
      if (!times.isEmpty()) {
        List<String> row =
            new ArrayList<>(List.of(timing.description(), Integer.toString(times.size())));
        Quantiles.percentiles()
            .indexes(50, 95, 99, 100)
            .compute(times)
            .values()
            .forEach(time -> row.add(Markdown.figure(time)));
        rows.add(row);
      }
    }
    return Markdown.table(List.of("Time (ms)", "Count", "Median", "95%", "99%", "Longest"), rows);
  }

  private static String trends(List<Sample> samples, Duration length) {
    return Markdown.table(
        List.of("Resource", "Early median", "Late median", "Limit", "Peak", "Level"),
        Arrays.stream(Resource.values())
            .flatMap(resource -> Trend.of(resource, samples, length).stream())
            .map(
                trend ->
                    List.of(
                        trend.resource().title(),
                        Markdown.figure(trend.early()),
                        Markdown.figure(trend.late()),
                        Markdown.figure(trend.limit()),
                        Long.toString(trend.peak()),
                        !Verdict.judgesLevels(length)
                            ? "too short to judge"
                            : trend.isLevel() ? "yes" : "**no**"))
            .toList());
  }
}
