package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's sort buffer, fit to share a JVM: it is charged to its statement, and a stopped task's
 * output is not sorted.
 */
final class LocalSortBuffer<K, V> extends MapTask.MapOutputBuffer<K, V> {
  private static final int LEAST_MEGABYTES = 2;
  private static final int LARGEST_PART_OF_SHARE = 8;

  private @Nullable LocalTasks tasks;
  private @Nullable Reservation reservation;

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    LocalTasks job = LocalTasks.of(context.getMapTask().getJobID());
    tasks = job;
    job.closeAfterTask(this::release);
    JobConf conf = context.getJobConf();
    long wanted = conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
    try {
      conf.setLong(MRJobConfig.IO_SORT_MB, reserve(wanted, job.memory()));
      super.init(context);
    } catch (Throwable e) {
      job.fail(e);
      throw e;
    }
  }

  /** Returns the megabytes for which there is room. A smaller buffer only spills more often. */
  private long reserve(long wanted, MemoryAccount account) {
    Reservation buffer = account.reserve("a sort buffer");
    reservation = buffer;
    long megabytes = Math.min(wanted, (account.limit() >> 20) / LARGEST_PART_OF_SHARE);
    for (; megabytes > LEAST_MEGABYTES; megabytes /= 2) {
      if (buffer.tryGrowPastMinimum(megabytes << 20)) {
        return megabytes;
      }
    }
    long least = Math.min(wanted, LEAST_MEGABYTES);
    buffer.grow(least << 20);
    return least;
  }

  @Override
  public synchronized void collect(K key, V value, int partition) throws IOException {
    super.collect(key, value, partition);
    HadoopInternals.boundFreeBytes(this);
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
    if (reservation != null) {
      reservation.close();
    }
  }
}
