package dev.skep.benchmarks;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.synthetic.MetastoreWorkload;
import dev.skep.benchmarks.timing.TimedQuery;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "metastore",
    description = "Times small queries and metadata calls in a database of many tables.")
final class MetastoreCommand extends WorkloadCommand {
  @Option(
      names = "--tables",
      paramLabel = "N",
      converter = Positive.class,
      description = "Empty tables in the database (default: ${DEFAULT-VALUE}).")
  private int tables = MetastoreWorkload.USUAL_TABLES;

  MetastoreCommand() {
    super(20, 21);
  }

  @Override
  String workloadName() {
    return MetastoreWorkload.NAME + (tables == MetastoreWorkload.USUAL_TABLES ? "" : "_" + tables);
  }

  @Override
  List<TimedQuery> prepare(DataCache cache, List<JdbcClient> clients) {
    MetastoreWorkload workload = new MetastoreWorkload(cache, tables);
    progress("Preparing the tables");
    clients.forEach(workload::prepare);
    return workload.queries();
  }
}
