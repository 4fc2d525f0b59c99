package dev.skep.exec.spark.plan;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.engine.ScriptProcess;
import dev.skep.compiler.script.Script;
import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Runs a TRANSFORM command in each task that has rows, and ends it with the task. */
public final class KillableScriptExec extends OneChildExec {
  private static final long serialVersionUID = 1;
  private final Script script;
  private final Seq<Attribute> output;

  public KillableScriptExec(Script script, Seq<Attribute> output, SparkPlan child) {
    super(child);
    this.script = script;
    this.output = output;
  }

  public String script() {
    return script.command();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute().mapPartitions(new Piping(script), false, Scala.classTag());
  }

  private record Piping(Script script)
      implements scala.Function1<Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> rows) {
      if (!rows.hasNext()) {
        return rows;
      }
      TaskContext task = TaskContext.get();
      ScriptProcess process =
          new ScriptProcess(
              script, CollectionConverters.asJava(rows), CurrentStatement::checkpoint);
      task.addTaskCompletionListener(
          ended -> {
            process.close();
          });
      return CollectionConverters.asScala(process);
    }
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  SparkPlan withChild(SparkPlan other) {
    return new KillableScriptExec(script, output, other);
  }

  @Override
  List<Object> fields() {
    return List.of(script, output, child);
  }
}
