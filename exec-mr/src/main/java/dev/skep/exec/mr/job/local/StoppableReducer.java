package dev.skep.exec.mr.job.local;

import java.io.IOException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/**
 * Runs the job's own reducer, and ends it at its next output or sign of progress once the job is
 * stopped. {@link LocalShuffle} guards its input.
 */
final class StoppableReducer<A, B, K, V> extends Reducer<A, B, K, V> {
  @Override
  public void run(Reducer<A, B, K, V>.Context context) throws IOException, InterruptedException {
    LocalTasks tasks = LocalTasks.of(context.getJobID());
    Reducer<A, B, K, V>.Context stoppable =
        new WrappedReducer<A, B, K, V>().new Context(context) {
          @Override
          public void write(K key, V value) throws IOException, InterruptedException {
            tasks.throwIfStopped();
            super.write(key, value);
          }

          @Override
          public void progress() {
            tasks.throwIfStopped();
            super.progress();
          }
        };
    @SuppressWarnings("unchecked")
    Reducer<A, B, K, V> original =
        (Reducer<A, B, K, V>)
            tasks.newOriginal(
                MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class, context.getConfiguration());
    tasks.run(() -> original.run(stoppable));
  }
}
