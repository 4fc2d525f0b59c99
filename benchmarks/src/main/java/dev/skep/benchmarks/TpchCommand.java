package dev.skep.benchmarks;

import dev.skep.benchmarks.tpc.Suite;
import picocli.CommandLine.Command;

@Command(
    name = "tpch",
    description =
        "Generates and loads TPC-H, and times its queries. A server may also be jdbc:trino://HOST:PORT/CATALOG or jdbc:duckdb:.")
final class TpchCommand extends SuiteCommand {
  TpchCommand() {
    super(Suite.TPCH);
  }
}
