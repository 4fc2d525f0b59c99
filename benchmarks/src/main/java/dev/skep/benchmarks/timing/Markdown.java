package dev.skep.benchmarks.timing;

import static java.util.stream.Collectors.joining;

import dev.skep.benchmarks.answer.Agreement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** The tables and figures of reports. */
public final class Markdown {
  private Markdown() {}

  public static String table(List<String> header, List<List<String>> rows) {
    return line(header)
        + "|---|"
        + "--:|".repeat(header.size() - 1)
        + "\n"
        + rows.stream().map(Markdown::line).collect(joining());
  }

  /** A list to follow a table; nothing if there are no notes. */
  public static String notes(List<String> notes) {
    return notes.isEmpty() ? "" : notes.stream().collect(joining("\n- ", "\n- ", "\n"));
  }

  public static String figure(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  public static String time(OptionalDouble milliseconds) {
    return milliseconds.isPresent() ? figure(milliseconds.getAsDouble()) : "failed";
  }

  public static String ratio(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  public static String ratio(OptionalDouble value) {
    return value.isPresent() ? ratio(value.getAsDouble()) : "";
  }

  public static String answers(Optional<Agreement.Level> agreement) {
    return agreement
        .map(
            level ->
                switch (level) {
                  case SAME -> "agree";
                  case TIED -> "agree up to ties";
                  case DIFFERENT -> "**differ**";
                })
        .orElse("not compared");
  }

  public static String line(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
