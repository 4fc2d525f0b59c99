package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/**
 * Merges a reducer's share of the map outputs where they lie. Hadoop's shuffle would copy them
 * first, with five threads and up to 70% of the heap for each reducer.
 */
final class LocalShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  /**
   * Each open file costs a descriptor and a buffer; beyond this many the merge takes several
   * passes.
   */
  private static final int MERGE_WIDTH = 100;

  private @Nullable Context<K, V> task;

  @Override
  public void init(Context<K, V> context) {
    task = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<K, V> context = requireNonNull(task);
    LocalTasks tasks = LocalTasks.of(context.getReduceId().getJobID());
    try {
      RawKeyValueIterator merged = merge(context, tasks);
      // Hadoop leaves the files open if the reducer does not read to the end.
      tasks.closeAfterTask(merged::close);
      context.getCopyPhase().complete();
      return new Stoppable(merged, tasks);
    } catch (Throwable e) {
      tasks.fail(e);
      throw e;
    }
  }

  @SuppressWarnings("unchecked")
  private RawKeyValueIterator merge(Context<K, V> context, LocalTasks tasks) throws IOException {
    JobConf conf = context.getJobConf();
    FileSystem files = FileSystem.getLocal(conf).getRaw();
    List<Merger.Segment<K, V>> segments = new ArrayList<>();
    for (MapOutputFile output : new TreeMap<>(context.getLocalMapFiles()).values()) {
      Path file = output.getOutputFile();
      IndexRecord share = share(files, file, context.getReduceId().getTaskID().getId());
      segments.add(
          new Merger.Segment<>(
              conf, files, file, share.startOffset, share.partLength, context.getCodec(), true));
      context.getShuffledMapsCounter().increment(1);
      context.getReduceShuffleBytes().increment(share.partLength);
    }
    return Merger.merge(
        conf,
        files,
        (Class<K>) conf.getMapOutputKeyClass(),
        (Class<V>) conf.getMapOutputValueClass(),
        context.getCodec(),
        segments,
        MERGE_WIDTH,
        new Path("merge"),
        (RawComparator<K>) conf.getOutputKeyComparator(),
        tasks::throwIfStopped,
        segments.size() > MERGE_WIDTH,
        null,
        context.getSpilledRecordsCounter(),
        context.getMergePhase(),
        TaskType.REDUCE);
  }

  /** Hadoop's own reader of the index cannot open a path that has a space in it. */
  private static IndexRecord share(FileSystem files, Path output, int reducer) throws IOException {
    try (FSDataInputStream index = files.open(output.suffix(".index"))) {
      index.seek(3L * Long.BYTES * reducer);
      return new IndexRecord(index.readLong(), index.readLong(), index.readLong());
    }
  }

  @Override
  public void close() {}

  private record Stoppable(RawKeyValueIterator records, LocalTasks tasks)
      implements RawKeyValueIterator {
    @Override
    public boolean next() throws IOException {
      tasks.throwIfStopped();
      return records.next();
    }

    @Override
    public DataInputBuffer getKey() throws IOException {
      return records.getKey();
    }

    @Override
    public DataInputBuffer getValue() throws IOException {
      return records.getValue();
    }

    @Override
    public Progress getProgress() {
      return records.getProgress();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
