package dev.skep.exec.mr.task;

import dev.skep.exec.mr.operator.Operator;
import dev.skep.exec.mr.operator.ShuffledRecords;
import dev.skep.exec.mr.operator.Task;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Runs the reduce work of a {@link Program}, one shuffle after another as their keys sort. */
public final class ProgramReducer
    extends Reducer<ShuffleKey, RowBytes, NullWritable, NullWritable> {
  @Override
  public void run(Context context) {
    Attempt.run(
        context,
        context.getTaskAttemptID().getTaskID().getId(),
        attempt -> {
          Task task = attempt.task();
          Cursor records = new Cursor(context, task);
          List<Program.ReduceWork> works = attempt.program().reduces();
          for (int shuffle = 0; shuffle < works.size(); shuffle++) {
            Program.ReduceWork work = works.get(shuffle);
            records.moveTo(shuffle);
            Operator.openAll(
                    work.operators(), work.input().open(records, work.widths(), task), task)
                .forEach(attempt.writer(shuffle)::write);
          }
        });
  }

  /** Reads record by record, since Hadoop's groups cannot be pulled from by an operator. */
  private static final class Cursor implements ShuffledRecords {
    private final ReduceContext<ShuffleKey, RowBytes, ?, ?> context;
    private final Task task;
    private final ShuffleKey marked = new ShuffleKey();
    private ShuffleKey key = new ShuffleKey();
    private RowBytes value = new RowBytes();
    private boolean waiting;
    private int shuffle;

    Cursor(ReduceContext<ShuffleKey, RowBytes, ?, ?> context, Task task) {
      this.context = context;
      this.task = task;
    }

    /** Skips what a limit left of the shuffles before this one. */
    void moveTo(int number) {
      shuffle = number;
      while (fill() && key.shuffle() < number) {
        waiting = false;
      }
    }

    private boolean fill() {
      waiting = waiting || Attempt.call(this::read);
      return waiting;
    }

    private boolean read() throws IOException, InterruptedException {
      task.tick();
      if (!context.nextKeyValue()) {
        return false;
      }
      key = context.getCurrentKey();
      value = context.getCurrentValue();
      return true;
    }

    @Override
    public boolean hasNext() {
      return fill() && key.shuffle() == shuffle;
    }

    @Override
    public int side() {
      return key.side();
    }

    @Override
    public void markKey() {
      marked.set(key);
    }

    @Override
    public boolean hasMarkedKey() {
      return key.isInGroupOf(marked);
    }

    @Override
    public void take(UnsafeRow row) {
      value.as(row);
      waiting = false;
    }
  }
}
