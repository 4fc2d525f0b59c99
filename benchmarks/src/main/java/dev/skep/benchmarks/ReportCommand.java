package dev.skep.benchmarks;

import com.google.common.collect.Iterables;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.results.ResultsFile;
import dev.skep.benchmarks.results.SavedQuery;
import dev.skep.benchmarks.results.Scoreboard;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description =
        "Sets the runs that --save has kept side by side, with their targets. For the TPC-DS targets, label the peers spark, hive-tez, trino and duckdb.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ReportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The file that was given to --save.")
  private Path file;

  @Option(
      names = "--subject",
      paramLabel = "LABEL",
      defaultValue = "skep",
      description = "The server to judge (default: ${DEFAULT-VALUE}).")
  private String subject;

  @Option(
      names = "--peers",
      paramLabel = "LABEL",
      split = ",",
      description = "The servers to judge it by (default: all others).")
  private List<String> chosenPeers = new ArrayList<>();

  @Option(names = "--details", description = "Also shows every query of every workload.")
  private boolean details;

  @Override
  public Integer call() {
    List<SavedQuery> saved = ResultsFile.read(file);
    List<String> labels =
        saved.stream().flatMap(query -> query.servers().keySet().stream()).distinct().toList();
    for (String label : Iterables.concat(List.of(subject), chosenPeers)) {
      if (!labels.contains(label)) {
        throw new BenchmarkException(
            "%s has no run labelled '%s'; it has %s".formatted(file, label, labels));
      }
    }
    List<String> peers =
        (chosenPeers.isEmpty() ? labels : chosenPeers)
            .stream().filter(label -> !label.equals(subject)).toList();
    Scoreboard board = new Scoreboard(saved, subject, peers);
    spec.commandLine()
        .getOut()
        .append(board.summary())
        .append(details ? "\n" + board.details() : "")
        .flush();
    return board.hasDisagreement() ? SkepBench.ANSWERS_DIFFER : 0;
  }
}
