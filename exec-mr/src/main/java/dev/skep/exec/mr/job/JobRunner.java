package dev.skep.exec.mr.job;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.security.Disclosure;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.Step;
import dev.skep.compiler.engine.StepGraph;
import dev.skep.compiler.scan.ScanSummary;
import dev.skep.exec.mr.job.local.LocalJob;
import dev.skep.exec.mr.job.yarn.YarnJob;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Runs one statement's Hadoop jobs. Any thread may call it.
 *
 * <p>Jobs use the {@code mapreduce} API. A task that can work for long between records must call
 * {@code context.progress()} now and then: on YARN that shows that it is alive, and in the local
 * runner it is where a cancelled task ends.
 */
public final class JobRunner implements AutoCloseable {
  private static final String STAGE = "skep.job.stage";
  private static final String INPUT_BYTES = "skep.job.input.bytes";
  private static final String INPUT_FILES = "skep.job.input.files";

  private final Execution execution;
  private final StatementMonitor monitor;
  private final JobConf statementConf;
  private final WithheldSettings withheld;
  private final ProgressReport progress;
  private final int totalJobs;
  private final AtomicInteger launched = new AtomicInteger();

  /** One party for each running job, and one that {@link #close} gives up. */
  private final Phaser running = new Phaser(1);

  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean stepFailed;

  public JobRunner(Execution execution, int totalJobs) {
    this.execution = execution;
    this.monitor = execution.monitor();
    this.statementConf = JobConfigurations.forStatement(execution);
    this.withheld = WithheldSettings.takeFrom(statementConf, new Disclosure(execution.settings()));
    this.progress =
        new ProgressReport(
            monitor, totalJobs, execution.scans().mapToLong(ScanSummary::sizeInBytes).sum());
    this.totalJobs = totalJobs;
    monitor.info("Total jobs = " + totalJobs);
  }

  /** A job with the session's settings and no reducers. The caller gives it its work. */
  public Job newJob(String stage, InputSize input) {
    try {
      // Jobs made from a JobConf would share its tokens, which YARN cancels when the first ends.
      Job job = Job.getInstance(new Configuration(statementConf));
      withheld.addTo(job.getCredentials());
      Configuration conf = job.getConfiguration();
      conf.set(STAGE, stage);
      conf.setLong(INPUT_BYTES, input.bytes());
      conf.setInt(INPUT_FILES, input.files());
      conf.set(TaskErrors.DIRECTORY, scratch("task-errors").toString());
      Collection<String> tags = conf.getTrimmedStringCollection(MRJobConfig.JOB_TAGS);
      tags.add(execution.queryId());
      tags.addAll(
          execution.hadoopConf().getTrimmedStringCollection(LaunchSettings.APPLICATION_TAGS.key()));
      conf.set(MRJobConfig.JOB_TAGS, String.join(",", tags));
      job.setJobName(conf.get(MRJobConfig.JOB_NAME, execution.queryId()) + " (" + stage + ")");
      job.setNumReduceTasks(0);
      return job;
    } catch (IOException e) {
      throw SkepException.couldNot("configure " + stage, e);
    }
  }

  /** How many reducers a job with this much input gets, where the plan leaves it open. */
  public int reducerCount(long inputBytes) {
    return ReducerCount.choose(inputBytes, statementConf, execution.settings(), monitor);
  }

  /** A path, not yet created, that this statement's tasks can use and that is deleted with it. */
  public Path scratch(String name) {
    return new Path(execution.scratch(), name);
  }

  /**
   * Runs a job from {@link #newJob} to its end. Whether this returns or throws, none of the job's
   * tasks is still running.
   *
   * @throws SkepException with the failed task's code and cause, and the job's id
   */
  public Counters run(Job job) {
    String stage = job.getConfiguration().get(STAGE);
    running.register();
    try {
      throwIfStopped();
      int number = launched.incrementAndGet();
      monitor.info("Launching Job " + number + " out of " + Math.max(number, totalJobs));
      try (LaunchedJob submitted = launch(job, stage)) {
        return watch(submitted, stage);
      }
    } catch (IOException e) {
      throw SkepException.couldNot("run " + stage, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SkepException(ErrorCode.CANCELLED, "Query was interrupted", e);
    } finally {
      running.arriveAndDeregister();
    }
  }

  /**
   * Runs the steps, together if {@code hive.exec.parallel} allows. The first failure kills the
   * other steps' jobs and is thrown.
   */
  public void runAll(List<Step> steps) {
    try {
      new StepGraph(steps).run(execution, () -> stepFailed = true);
    } finally {
      // The caller may try another plan.
      stepFailed = false;
    }
  }

  /** Kills the jobs that still run, and waits for them. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      running.awaitAdvance(running.arriveAndDeregister());
    }
  }

  private LaunchedJob launch(Job job, String stage) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    InputSize input = new InputSize(conf.getLong(INPUT_BYTES, 0), conf.getInt(INPUT_FILES, 0));
    progress.begin(stage, input.bytes());
    if (job.getNumReduceTasks() == 0) {
      monitor.info("Number of reduce tasks is set to 0 since there's no reduce operator");
    }
    return switch (Framework.choose(stage, input, conf, execution.settings(), monitor)) {
      case LOCAL -> LocalJob.launch(job, input, execution.settings(), monitor);
      case YARN -> YarnJob.launch(job, execution.settings(), monitor, this::throwIfStopped);
    };
  }

  private Counters watch(LaunchedJob job, String stage) throws IOException, InterruptedException {
    monitor.info("Starting Job = " + job.id() + ", Tracking URL = " + job.trackingUrl());
    Optional<ClusterUsage> usage =
        job instanceof YarnJob ? Optional.of(new ClusterUsage()) : Optional.empty();
    usage.ifPresent(counted -> monitor.measured(counted::usage));
    JobProgress start = job.progress();
    monitor.info(
        "Hadoop job information for %s: number of mappers: %s; number of reducers: %s"
            .formatted(stage, start.map().total(), start.reduce().total()));
    do {
      throwIfStopped();
      progress.update(stage, job.progress());
      monitor
          .counterObserver()
          .ifPresent(
              observer -> observer.running(job.id(), () -> CounterValues.of(job.counters())));
      usage.ifPresent(counted -> counted.poll(job));
    } while (!job.awaitEnd());
    try {
      Counters counters = job.outcome();
      monitor
          .counterObserver()
          .ifPresent(observer -> observer.ended(job.id(), CounterValues.of(counters)));
      usage.ifPresent(counted -> counted.update(counters));
      progress.update(stage, job.progress().finished());
      monitor.info("Ended Job = " + job.id());
      return counters;
    } catch (SkepException failure) {
      progress.update(stage, job.progress());
      monitor.warn("Ended Job = " + job.id() + " with errors");
      throw new SkepException(
          failure.code(), failure.getMessage() + " (" + stage + ", " + job.id() + ")", failure);
    }
  }

  private void throwIfStopped() {
    monitor.cancellation().throwIfCancelled();
    if (closed.get() || stepFailed) {
      throw new SkepException(
          ErrorCode.CANCELLED, "The job was stopped because its statement has ended");
    }
  }
}
