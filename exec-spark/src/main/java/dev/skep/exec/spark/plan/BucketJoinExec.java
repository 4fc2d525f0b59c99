package dev.skep.exec.spark.plan;

import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Runs one of Spark's shuffle joins over inputs whose partitions already match, since they are
 * {@linkplain BucketScanExec buckets}. It hides that join from Spark's planner, which would add
 * shuffles, and claims no partitioning, since Hive's hash is not Spark's.
 */
public final class BucketJoinExec extends JavaExec {
  private static final long serialVersionUID = 1;

  private final Option<BuildSide> held;
  private final BaseJoinExec join;

  /** Without a held side it is a sort-merge join. */
  public BucketJoinExec(
      Seq<Expression> leftKeys,
      Seq<Expression> rightKeys,
      JoinType type,
      Option<BuildSide> held,
      Option<Expression> condition,
      SparkPlan left,
      SparkPlan right) {
    this.held = held;
    this.join =
        held.isDefined()
            ? new ShuffledHashJoinExec(
                leftKeys, rightKeys, type, held.get(), condition, left, right, false)
            : new SortMergeJoinExec(leftKeys, rightKeys, type, condition, left, right, false);
  }

  SparkPlan plan() {
    return (SparkPlan) join;
  }

  /** Not as generated code, which may leave one side unread and so untested for misplaced rows. */
  @Override
  public RDD<InternalRow> doExecute() {
    return plan().execute();
  }

  @Override
  public Seq<Seq<SortOrder>> requiredChildOrdering() {
    return plan().requiredChildOrdering();
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return plan().metrics();
  }

  @Override
  public Seq<Attribute> output() {
    return plan().output();
  }

  @Override
  public Seq<SparkPlan> children() {
    return plan().children();
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new BucketJoinExec(
        join.leftKeys(),
        join.rightKeys(),
        join.joinType(),
        held,
        join.condition(),
        children.head(),
        children.last());
  }

  @Override
  List<Object> fields() {
    return List.of(
        join.leftKeys(),
        join.rightKeys(),
        join.joinType(),
        held,
        join.condition(),
        children().head(),
        children().last());
  }
}
