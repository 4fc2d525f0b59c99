package dev.skep.exec.mr.task;

import static java.util.Objects.requireNonNull;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.memory.MemoryLimits;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.exec.mr.job.ClusterUsage;
import dev.skep.exec.mr.job.TaskErrors;
import dev.skep.exec.mr.job.WithheldSettings;
import dev.skep.exec.mr.job.local.LocalTasks;
import dev.skep.exec.mr.operator.HashTable;
import dev.skep.exec.mr.operator.Statistic;
import dev.skep.exec.mr.operator.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;

/** One attempt at a map or reduce task: its program, its outputs, and its line to Hadoop. */
final class Attempt implements Task.Host {
  private final TaskAttemptContext context;
  private final Program program;
  private final Task task;

  private final Map<Integer, TaskOutput.Writer> writers = new HashMap<>();

  private Attempt(TaskAttemptContext context, int number) {
    this.context = context;
    this.program = JobDirectory.of(context.getConfiguration()).program(context);
    this.task = new Task(number, program.operatorMemory(), this);
  }

  /** Runs the body with the statement's settings in force, then reports what it wrote. */
  static void run(TaskAttemptContext context, int number, Consumer<Attempt> body) {
    if (isInContainer(context)) {
      MemoryLedger.ofJvm()
          .setLimits(
              MemoryLimits.ofContainer(
                  context.getTaskAttemptID().getTaskType() == TaskType.MAP
                      ? MRJobConfig.MAP_MEMORY_MB
                      : MRJobConfig.REDUCE_MEMORY_MB));
    }
    try {
      WithheldSettings.restore(context.getCredentials(), context.getConfiguration());
      Attempt attempt = new Attempt(context, number);
      try (Task task = attempt.task) {
        SparkThread.runWithSettings(
            attempt.program.sqlSettings(),
            () -> {
              body.accept(attempt);
              attempt.finish();
            });
        ClusterUsage.report(task.reads().usage(), context);
        for (Statistic statistic : Statistic.values()) {
          context.getCounter(statistic).increment(task.total(statistic));
        }
      }
    } catch (Throwable failure) {
      TaskErrors.record(context, failure);
      throw failure;
    }
  }

  private static boolean isInContainer(TaskAttemptContext context) {
    return LocalTasks.find(context.getJobID()).isEmpty();
  }

  @Override
  public boolean isInContainer() {
    return isInContainer(context);
  }

  Program program() {
    return program;
  }

  Task task() {
    return task;
  }

  /** An output is opened once, however many inputs feed it. */
  TaskOutput.Writer writer(int output) {
    return writers.computeIfAbsent(
        output,
        position -> {
          // Several jobs may write to one output, so an attempt's number includes its job's.
          long unique =
              ((long) program.number() << Integer.SIZE) + context.getTaskAttemptID().getId();
          TaskOutput.Writer writer =
              program
                  .outputs()
                  .get(position)
                  .open(task.number(), program.writingTasks(), unique, conf());
          task.onClose(writer::close);
          return writer;
        });
  }

  private void finish() {
    if (!task.rowCounts().isEmpty()) {
      JobDirectory.of(conf()).reportRowCounts(context.getTaskAttemptID(), task.rowCounts(), conf());
    }
    if (program.reduces().isEmpty()
        || context.getTaskAttemptID().getTaskType() == TaskType.REDUCE) {
      Map<Integer, TaskResult> results = new HashMap<>();
      writers.forEach((output, writer) -> results.put(output, writer.finish()));
      JobDirectory.of(conf()).report(task.number(), context.getTaskAttemptID(), results, conf());
    }
  }

  @Override
  public Configuration conf() {
    return context.getConfiguration();
  }

  @Override
  public void heartbeat() {

    ClusterUsage.report(task.reads().usage(), context);
    context.progress();
  }

  @Override
  public HashTable hashTable(String name) {
    return ScratchFiles.readCached(
        requireNonNull(program.hashTables().get(name)), HashTable.class, context);
  }

  @Override
  public Path spillFile() {
    try {
      return conf().getFile(MRConfig.LOCAL_DIR, "spill-" + UUID.randomUUID()).toPath();
    } catch (IOException e) {
      throw SkepException.couldNot("find a local directory to spill to", e);
    }
  }

  /** A call to Hadoop's side of a task. */
  interface HadoopCall {
    boolean run() throws IOException, InterruptedException;
  }

  /** Makes the call from an operator, which has no checked exceptions. */
  static boolean call(HadoopCall call) {
    try {
      return call.run();
    } catch (IOException e) {
      throw SkepException.couldNot("shuffle rows", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SkepException(ErrorCode.CANCELLED, "The task was killed", e);
    }
  }
}
