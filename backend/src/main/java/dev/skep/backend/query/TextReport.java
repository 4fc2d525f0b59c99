package dev.skep.backend.query;

import dev.skep.backend.command.Command;
import dev.skep.backend.command.show.Lines;
import java.util.List;

/** A result of one column that is already known. */
record TextReport(String label, List<String> lines) implements Command.Report {
  @Override
  public List<String> labels() {
    return List.of(label);
  }

  @Override
  public List<List<String>> rows() {
    return Lines.asRows(lines.stream());
  }
}
