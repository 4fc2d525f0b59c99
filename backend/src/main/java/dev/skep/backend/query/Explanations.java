package dev.skep.backend.query;

import static dev.skep.warehouse.format.interop.Scala.list;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.api.error.SkepException;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.TableFacts;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.scan.FileSample;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.compiler.scan.TableRead;
import dev.skep.compiler.scan.TableRelation;
import dev.skep.compiler.statement.Statement;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** EXPLAIN. It compiles the statement as if to run it, and runs nothing. */
public final class Explanations {
  private static final String LABEL = "Explain";

  private Explanations() {}

  public static Command of(Statement.Explain explain, QueryPipeline queries) {
    boolean dependency = explain.modes().equals(List.of("DEPENDENCY"));
    if (!dependency && !explain.modes().isEmpty()) {
      throw SkepException.notSupported("EXPLAIN " + String.join(" ", explain.modes()));
    }
    CompiledPlan plan =
        queries
            .plan(explain.statement())
            .orElseThrow(
                () ->
                    SkepException.notSupported(
                        "EXPLAIN of statements other than queries, INSERT and CTAS"));
    return new TextReport(
        LABEL, dependency ? List.of(dependencies(plan)) : operators(plan, queries.engine(plan)));
  }

  private static List<String> operators(CompiledPlan plan, Engine engine) {
    List<String> lines = new ArrayList<>(List.of("Engine: " + engine.name()));
    for (CompiledPlan.Output output : plan.outputs()) {
      lines.add(
          output instanceof CompiledPlan.ToFiles files
              ? "Write to " + files.target().table().name()
              : "Fetch");
      SparkThread.call(
              plan.spark(),
              () ->
                  output
                      .query()
                      .transformWithSubqueries(
                          Scala.<LogicalPlan, LogicalRelation>rewrite(
                              LogicalRelation.class, Explanations::named))
                      .treeString())
          .lines()
          .forEach(line -> lines.add("  " + line));
    }
    return lines;
  }

  private static LogicalPlan named(LogicalRelation scan) {
    return TableFileIndex.of(scan)
        .map(
            index ->
                Plans.relation(
                    new TableRelation(index.table(), Set.of(), FileSample.ALL),
                    list(scan.output())))
        .orElse(scan);
  }

  private static String dependencies(CompiledPlan plan) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode tables = json.putArray("input_tables");
    Stream.concat(
            plan.tables().stream().filter(table -> table.view() != null),
            plan.reads().stream().map(TableRead::table))
        .distinct()
        .forEach(
            table ->
                tables
                    .addObject()
                    .put("tablename", entity(table))
                    .put("tabletype", TableFacts.typeName(table)));
    ArrayNode partitions = json.putArray("input_partitions");
    plan.reads().stream()
        .filter(read -> read.table().isPartitioned())
        .flatMap(
            read ->
                read.snapshot().partitions().stream()
                    .map(
                        files ->
                            entity(read.table())
                                + "@"
                                + PartitionNames.name(
                                    read.table().partitionColumns(), files.partition().values())))
        .distinct()
        .forEach(name -> partitions.addObject().put("partitionName", name));
    return json.toString();
  }

  private static String entity(Table table) {
    return table.name().database() + "@" + table.name().table();
  }
}
