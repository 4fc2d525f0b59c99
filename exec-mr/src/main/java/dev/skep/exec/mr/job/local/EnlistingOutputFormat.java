package dev.skep.exec.mr.job.local;

import java.io.IOException;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * The job's own output format. Asking it for the committer is the first thing that a task does, so
 * that is where the task joins {@link LocalTasks}.
 */
final class EnlistingOutputFormat<K, V> extends OutputFormat<K, V> {
  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    // The runner's own thread asks too, with a context that has no reporter.
    if (context instanceof org.apache.hadoop.mapred.TaskAttemptContext task
        && task.getProgressible() instanceof Task.TaskReporter reporter) {
      LocalTasks.of(context.getJobID()).begin(context, reporter);
    }
    return original(context).getOutputCommitter(context);
  }

  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext context)
      throws IOException, InterruptedException {
    try {
      return original(context).getRecordWriter(context);
    } catch (Throwable e) {
      LocalTasks.of(context.getJobID()).fail(e);
      throw e;
    }
  }

  @Override
  public void checkOutputSpecs(JobContext context) throws IOException, InterruptedException {
    original(context).checkOutputSpecs(context);
  }

  @SuppressWarnings("unchecked")
  private OutputFormat<K, V> original(JobContext context) {
    return (OutputFormat<K, V>)
        LocalTasks.of(context.getJobID())
            .newOriginal(
                MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
                NullOutputFormat.class,
                context.getConfiguration());
  }
}
