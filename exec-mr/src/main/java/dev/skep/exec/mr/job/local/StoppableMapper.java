package dev.skep.exec.mr.job.local;

import java.io.IOException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;

/**
 * Runs the job's own mapper, and ends it at its next record or sign of progress once the job is
 * stopped.
 */
final class StoppableMapper<A, B, K, V> extends Mapper<A, B, K, V> {
  @Override
  public void run(Mapper<A, B, K, V>.Context context) throws IOException, InterruptedException {
    LocalTasks tasks = LocalTasks.of(context.getJobID());
    Mapper<A, B, K, V>.Context stoppable =
        new WrappedMapper<A, B, K, V>().new Context(context) {
          @Override
          public boolean nextKeyValue() throws IOException, InterruptedException {
            tasks.throwIfStopped();
            return super.nextKeyValue();
          }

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
    Mapper<A, B, K, V> original =
        (Mapper<A, B, K, V>)
            tasks.newOriginal(MRJobConfig.MAP_CLASS_ATTR, Mapper.class, context.getConfiguration());
    tasks.run(() -> original.run(stoppable));
  }
}
