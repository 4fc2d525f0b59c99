package dev.skep.api.backend;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A statement's operators as the compiler left them, under the names that EXPLAIN gives them. It is
 * plain text and numbers, so it can outlive the plan and leave a worker.
 *
 * @param outputs one tree for the result, or for each table or directory that is written
 */
public record PlanGraph(List<PlanGraph.Vertex> outputs) {
  public static final PlanGraph NONE = new PlanGraph(List.of());

  /** The kinds of operator that the console draws differently. */
  public enum Kind {
    OUTPUT,
    SCAN,
    MAP_JOIN,
    SHUFFLE_JOIN,
    OTHER
  }

  /**
   * One operator.
   *
   * @param summary the one fact that tells it from others of its title
   * @param details each as {@code label: value}
   * @param partitions null unless it scans a partitioned table
   * @param inputs the operators whose rows it reads; a map join's streamed side comes first
   */
  public record Vertex(
      String title,
      Kind kind,
      String summary,
      List<String> details,
      @Nullable ScannedPartitions partitions,
      List<Vertex> inputs) {
    public Vertex {
      details = List.copyOf(details);
      inputs = List.copyOf(inputs);
    }

    private Vertex withoutExpressions(UnaryOperator<String> tableNames) {
      return new Vertex(
          title,
          kind,
          kind == Kind.SCAN ? tableNames.apply(summary) : "",
          List.of(),
          partitions,
          inputs.stream().map(input -> input.withoutExpressions(tableNames)).toList());
    }
  }

  /**
   * How many of a table's partitions a scan is to read.
   *
   * @param scan what {@link StatementMonitor#partitionsRead} calls the scan
   * @param planned those that static pruning has left
   */
  public record ScannedPartitions(long scan, int total, int planned) {}

  public PlanGraph {
    outputs = List.copyOf(outputs);
  }

  /**
   * Returns the graph without its expressions, which could reveal a constant of the statement.
   *
   * @param tableNames gives the name to show for each table that is scanned
   */
  public PlanGraph withoutExpressions(UnaryOperator<String> tableNames) {
    return new PlanGraph(
        outputs.stream().map(output -> output.withoutExpressions(tableNames)).toList());
  }
}
