package dev.skep.backend.command.show;

import java.util.List;
import java.util.stream.Stream;

/** Results of one column. */
public final class Lines {
  private Lines() {}

  public static List<List<String>> asRows(Stream<String> lines) {
    return lines.map(List::of).toList();
  }
}
