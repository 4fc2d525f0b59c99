package dev.skep.exec.mr.job;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** A local job whose tasks run a test's lambdas. */
final class ScriptedJob {
  private static final String SCRIPT = "test.script";
  private static final String MAPS = "test.maps";
  private static final Map<String, Script> SCRIPTS = new ConcurrentHashMap<>();

  interface MapWork {
    void run(Mapper<NullWritable, NullWritable, LongWritable, LongWritable>.Context task)
        throws IOException, InterruptedException;
  }

  interface ReduceWork {
    void run(long key, Iterable<LongWritable> values, TaskAttemptContext task)
        throws IOException, InterruptedException;
  }

  private record Script(MapWork map, ReduceWork reduce) {}

  private ScriptedJob() {}

  static Job mapOnly(JobRunner runner, int maps, MapWork map) {
    return of(runner, maps, map, 0, (key, values, task) -> {});
  }

  static Job of(JobRunner runner, int maps, MapWork map, int reducers, ReduceWork reduce) {
    Job job = runner.newJob("Stage-1", new InputSize(1000, 2));
    String id = UUID.randomUUID().toString();
    SCRIPTS.put(id, new Script(map, reduce));
    job.getConfiguration().set(SCRIPT, id);
    job.getConfiguration().setInt(MAPS, maps);
    job.setInputFormatClass(Input.class);
    job.setMapperClass(ScriptedMapper.class);
    job.setReducerClass(ScriptedReducer.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setNumReduceTasks(reducers);
    return job;
  }

  private static Script script(JobContext task) {
    return SCRIPTS.get(task.getConfiguration().get(SCRIPT));
  }

  static final class ScriptedMapper
      extends Mapper<NullWritable, NullWritable, LongWritable, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      script(context).map().run(context);
    }
  }

  static final class ScriptedReducer
      extends Reducer<LongWritable, LongWritable, NullWritable, NullWritable> {
    @Override
    protected void reduce(LongWritable key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      script(context).reduce().run(key.get(), values, context);
    }
  }

  static final class Split extends InputSplit implements Writable {
    @Override
    public long getLength() {
      return 0;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) {}

    @Override
    public void readFields(DataInput in) {}
  }

  static final class Input extends InputFormat<NullWritable, NullWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return Collections.nCopies(job.getConfiguration().getInt(MAPS, 0), new Split());
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new RecordReader<>() {
        @Override
        public void initialize(InputSplit ignored, TaskAttemptContext context) {}

        @Override
        public boolean nextKeyValue() {
          return false;
        }

        @Override
        public NullWritable getCurrentKey() {
          return NullWritable.get();
        }

        @Override
        public NullWritable getCurrentValue() {
          return NullWritable.get();
        }

        @Override
        public float getProgress() {
          return 0;
        }

        @Override
        public void close() {}
      };
    }
  }
}
