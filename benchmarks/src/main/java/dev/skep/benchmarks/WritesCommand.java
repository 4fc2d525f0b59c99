package dev.skep.benchmarks;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.synthetic.WritesWorkload;
import dev.skep.benchmarks.timing.TimedQuery;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "writes",
    description =
        "Times CREATE TABLE AS and an INSERT into dynamic partitions, and checks the written rows.")
final class WritesCommand extends WorkloadCommand {
  @Option(
      names = "--rows",
      paramLabel = "N",
      converter = Positive.class,
      description = "Rows that each statement writes (default: ${DEFAULT-VALUE}).")
  private int rows = WritesWorkload.USUAL_ROWS;

  WritesCommand() {
    super(1, 3);
  }

  @Override
  String workloadName() {
    return WritesWorkload.NAME + (rows == WritesWorkload.USUAL_ROWS ? "" : "_" + rows);
  }

  @Override
  List<TimedQuery> prepare(DataCache cache, List<JdbcClient> clients) {
    WritesWorkload workload = new WritesWorkload(rows);
    progress("Preparing the table");
    clients.forEach(client -> workload.prepare(cache, client));
    return workload.queries();
  }
}
