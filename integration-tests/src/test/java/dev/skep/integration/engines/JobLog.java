package dev.skep.integration.engines;

import java.util.List;
import java.util.regex.Pattern;

/** What the operation log of a MapReduce statement says about its jobs. */
record JobLog(List<String> lines) {
  long jobs() {
    return lines.stream().filter(line -> line.contains("Launching Job")).count();
  }

  /** A count such as {@code shuffled} or {@code number of mappers}, over all jobs. */
  long total(String label) {
    return Pattern.compile(label + "(?: =|:) (\\d+)")
        .matcher(text())
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .sum();
  }

  String text() {
    return String.join("\n", lines);
  }
}
