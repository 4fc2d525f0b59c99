package dev.skep.benchmarks;

import dev.skep.benchmarks.tpc.Suite;
import picocli.CommandLine.Command;

@Command(
    name = "tpcds",
    description =
        "Generates and loads TPC-DS, and times its queries. A server may also be jdbc:trino://HOST:PORT/CATALOG or jdbc:duckdb:.")
final class TpcdsCommand extends SuiteCommand {
  TpcdsCommand() {
    super(Suite.TPCDS);
  }
}
