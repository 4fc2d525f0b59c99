package dev.skep.exec.spark.comet;

import dev.skep.api.runtime.CurrentStatement;
import org.apache.comet.package$;
import org.apache.comet.shaded.arrow.vector.BitVector;
import org.apache.comet.shaded.arrow.vector.ValueVector;
import org.apache.comet.udf.CometUDF;
import org.apache.spark.TaskContext;

/**
 * A function that native code calls for a batch. It passes a checkpoint, and is always true. Comet
 * makes one for each task by reflection.
 */
public final class NativeJoinCheckpoint implements CometUDF {
  @Override
  public ValueVector evaluate(ValueVector[] arguments, int rows) {
    // Comet may call from a thread of its own, which knows the task but not the statement.
    TaskContext.get().killTaskIfInterrupted();
    CurrentStatement.checkpoint();
    BitVector result = new BitVector("", package$.MODULE$.CometArrowAllocator());
    result.allocateNew(rows);
    result.setRangeToOne(0, rows);
    result.setValueCount(rows);
    return result;
  }
}
