package dev.skep.exec.spark.plan;

import static java.util.Objects.requireNonNull;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** Hands its child's rows or batches on, and passes a checkpoint now and then. */
public final class CheckpointExec extends PassThroughExec implements CodegenSupport {
  private static final long serialVersionUID = 1;

  private final int interval;
  private transient @Nullable CodegenSupport parent;

  /**
   * @param interval the rows from one checkpoint to the next, where the code is not generated
   */
  public CheckpointExec(int interval, SparkPlan child) {
    super(child);
    this.interval = interval;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child
        .execute()
        .mapPartitionsInternal(new Checking<InternalRow>(interval), false, Scala.classTag());
  }

  @Override
  public boolean supportsColumnar() {
    return child.supportsColumnar();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return child
        .executeColumnar()
        .mapPartitionsInternal(new Checking<ColumnarBatch>(1), false, Scala.classTag());
  }

  private record Checking<T>(int interval)
      implements Function1<Iterator<T>, Iterator<T>>, Serializable {
    @Override
    public Iterator<T> apply(Iterator<T> rows) {
      return new AbstractIterator<>() {
        private int unchecked;

        @Override
        public boolean hasNext() {
          return rows.hasNext();
        }

        @Override
        public T next() {
          if (++unchecked >= interval) {
            unchecked = 0;
            CurrentStatement.checkpoint();
          }
          return rows.next();
        }
      };
    }
  }

  /** It joins its child's generated code, and is not worth compiling a class for by itself. */
  @Override
  public boolean supportCodegen() {
    return !supportsColumnar()
        && child instanceof CodegenSupport generated
        && generated.supportCodegen();
  }

  @Override
  public Seq<RDD<InternalRow>> inputRDDs() {
    return ((CodegenSupport) child).inputRDDs();
  }

  @Override
  public String doProduce(CodegenContext context) {
    return ((CodegenSupport) child).produce(context, this);
  }

  @Override
  public String doConsume(CodegenContext context, Seq<ExprCode> columns, ExprCode row) {
    return Checkpoints.code(context) + consume(context, columns, null);
  }

  @Override
  public CodegenSupport parent() {
    return requireNonNull(parent);
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName") // Scala's name for a setter.
  public void parent_$eq(CodegenSupport consumer) {
    parent = consumer;
  }

  @Override
  SparkPlan withChild(SparkPlan other) {
    return new CheckpointExec(interval, other);
  }

  @Override
  List<Object> fields() {
    return List.of(interval, child);
  }
}
