package dev.skep.exec.spark.plan;

import com.google.common.collect.Lists;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.scan.ScanSummary;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/**
 * Lets the small branches of a long union share tasks. Each task deserialises the whole union, so
 * with a task for each branch the time would be quadratic.
 */
final class SmallBranches {
  private static final int BRANCHES_PER_TASK = 50;
  private static final long SMALL_BYTES = 1 << 20;

  private SmallBranches() {}

  static LogicalPlan sharingTasks(LogicalPlan plan) {
    return plan.transformUp(
        Scala.<LogicalPlan, Union>rewrite(
            Union.class,
            union -> union.children().size() > BRANCHES_PER_TASK ? grouped(union) : union));
  }

  /** Only neighbours are grouped, because the first branch names the union's columns. */
  private static LogicalPlan grouped(Union union) {
    List<LogicalPlan> branches = new ArrayList<>();
    List<LogicalPlan> small = new ArrayList<>();
    for (LogicalPlan branch : Plans.children(union)) {
      if (isSmall(branch)) {
        small.add(branch);
      } else {
        branches.addAll(inTasks(small));
        small.clear();
        branches.add(branch);
      }
    }
    branches.addAll(inTasks(small));
    return Plans.union(branches);
  }

  private static List<LogicalPlan> inTasks(List<LogicalPlan> small) {
    return Lists.partition(small, BRANCHES_PER_TASK).stream()
        .<LogicalPlan>map(group -> new Repartition(1, false, Plans.union(group)))
        .toList();
  }

  private static boolean isSmall(LogicalPlan branch) {
    return Plans.nodes(branch)
            .allMatch(
                node ->
                    node instanceof Project
                        || node instanceof Filter
                        || node instanceof Aggregate
                        || node instanceof LeafNode)
        && Plans.isPure(branch)
        && ScanSummary.bytesUnder(branch) < SMALL_BYTES;
  }
}
