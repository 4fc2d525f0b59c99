package dev.skep.exec.spark.plan;

import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** An operator that only watches its child's rows, and hands them on as they came. */
abstract class PassThroughExec extends OneChildExec {
  private static final long serialVersionUID = 1;

  PassThroughExec(SparkPlan child) {
    super(child);
  }

  @Override
  public final Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public final Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }
}
