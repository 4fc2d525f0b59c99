package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's sort buffer, fit to share a JVM: all buffers together keep to a part of the heap, and a
 * stopped task's output is not sorted.
 */
final class LocalSortBuffer<K, V> extends MapTask.MapOutputBuffer<K, V> {
  private static final int LEAST_MEGABYTES = 2;
  private static final AtomicLong FREE_MEGABYTES =
      new AtomicLong((Runtime.getRuntime().maxMemory() >> 20) / 4);

  private @Nullable LocalTasks tasks;
  private long megabytes;

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    LocalTasks job = LocalTasks.of(context.getMapTask().getJobID());
    tasks = job;
    job.closeAfterTask(this::release);
    JobConf conf = context.getJobConf();
    long wanted = conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    megabytes = share(wanted, FREE_MEGABYTES.getAndUpdate(free -> free - share(wanted, free)));
    conf.setLong(MRJobConfig.IO_SORT_MB, megabytes);
    try {
      super.init(context);
    } catch (Throwable e) {
      job.fail(e);
      throw e;
    }
  }

  /**
   * Half of what is free, so that later tasks find some too. A smaller buffer only spills more
   * often.
   */
  private static long share(long wanted, long free) {
    return Math.min(wanted, Math.max(LEAST_MEGABYTES, free / 2));
  }

  @Override
  public void flush() throws IOException, ClassNotFoundException, InterruptedException {
    LocalTasks job = requireNonNull(tasks);
    try {
      if (!job.isStopped()) {
        super.flush();
      }
    } catch (Throwable e) {
      job.fail(e);
      throw e;
    } finally {
      release();
    }
  }

  private void release() {
    HadoopInternals.stopSpilling(this);
    FREE_MEGABYTES.addAndGet(megabytes);
    megabytes = 0;
  }
}
