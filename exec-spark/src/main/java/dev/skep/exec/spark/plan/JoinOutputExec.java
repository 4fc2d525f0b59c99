package dev.skep.exec.spark.plan;

import dev.skep.exec.spark.settings.SparkPlanSettings;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Ends a stage of generated code that has a join. Such code buffers all the rows that one input row
 * leads to, which for a skewed key or a cross join may be any number. This accounts for them.
 */
public final class JoinOutputExec extends PassThroughExec implements CodegenSupport {
  private static final long serialVersionUID = 1;

  private transient @Nullable CodegenSupport parent;

  public JoinOutputExec(SparkPlan child) {
    super(child);
  }

  @Override
  public String doProduce(CodegenContext context) {
    return ((CodegenSupport) child).produce(context, this);
  }

  /** In generated code, {@code shouldStop} says whether the stage has rows in its buffer. */
  @Override
  public String doConsume(CodegenContext context, Seq<ExprCode> columns, ExprCode row) {
    String type = TaskMemory.class.getName();
    String memory =
        context.addMutableState(
            type,
            "memory",
            name -> "%s = new %s(\"the matches of a join\");".formatted(name, type),
            true,
            true);
    String bytes = context.addMutableState("long", "bytes", name -> "", true, true);
    String value = row.value().code();
    return """
        %1$s
        %2$s = (shouldStop() ? %2$s : 0L) + ((UnsafeRow) %3$s).getSizeInBytes() + %4$s;
        %5$s.holdOrSpill(%2$s, %6$sL);
        %7$s
        """
        .formatted(
            row.code().toString(),
            bytes,
            value,
            OperatorMemory.ROW_OVERHEAD,
            memory,
            SparkPlanSettings.bufferMemory(),
            consume(context, null, value));
  }

  @Override
  public Seq<RDD<InternalRow>> inputRDDs() {
    return ((CodegenSupport) child).inputRDDs();
  }

  @Override
  public @Nullable CodegenSupport parent() {
    return parent;
  }

  @Override
  public void parent_$eq(CodegenSupport consumer) {
    parent = consumer;
  }

  /** Without generated code, rows are not buffered. */
  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute();
  }

  @Override
  SparkPlan withChild(SparkPlan other) {
    return new JoinOutputExec(other);
  }

  @Override
  List<Object> fields() {
    return List.of(child);
  }
}
