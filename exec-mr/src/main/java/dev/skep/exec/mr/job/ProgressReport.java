package dev.skep.exec.mr.job;

import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns the progress of a statement's jobs into Hive's log lines and the client's progress bar. */
final class ProgressReport {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** The share of a job's work that its reducers do, and of the tables' that a later job does. */
  private static final double LATER_SHARE = 0.25;

  private final StatementMonitor monitor;
  private final int totalJobs;
  private final long tableBytes;
  private final Map<String, JobProgress> stages = new LinkedHashMap<>();
  private final Map<String, Long> inputBytes = new HashMap<>();

  ProgressReport(StatementMonitor monitor, int totalJobs, long tableBytes) {
    this.monitor = monitor;
    this.totalJobs = totalJobs;
    this.tableBytes = tableBytes;
  }

  synchronized void begin(String stage, long bytes) {
    inputBytes.put(stage, Math.max(1, bytes));
  }

  synchronized void update(String stage, JobProgress progress) {
    JobProgress before = stages.put(stage, progress);
    if (progress.equals(before)) {
      return;
    }
    if (before == null || !percentages(before).equals(percentages(progress))) {
      monitor.info(TIME.format(Instant.now()) + " " + stage + " " + percentages(progress));
    }
    List<StageProgress> bars = new ArrayList<>();
    stages.forEach(
        (name, job) -> {
          bars.add(bar(name + " Map", job.map()));
          if (job.reduce().total() > 0) {
            bars.add(bar(name + " Reduce", job.reduce()));
          }
        });
    monitor.advanced(percentDone());
    monitor.progress(bars);
  }

  /** Weighs each job by its input. The jobs to come have the tables that none has read yet. */
  private int percentDone() {
    double begun = inputBytes.values().stream().mapToLong(bytes -> bytes).sum();
    int toCome = totalJobs - inputBytes.size();
    double remaining =
        toCome <= 0
            ? 0
            : Math.max(tableBytes - begun, LATER_SHARE * Math.max((double) tableBytes, begun));
    double done =
        stages.entrySet().stream()
            .mapToDouble(
                job -> inputBytes.getOrDefault(job.getKey(), 0L) * shareDone(job.getValue()))
            .sum();
    return (int) (100 * done / (begun + remaining));
  }

  private static double shareDone(JobProgress job) {
    double reducing = job.reduce().total() == 0 ? 0 : LATER_SHARE;
    return (1 - reducing) * job.map().done() + reducing * job.reduce().done();
  }

  private static String percentages(JobProgress job) {
    return "map = " + job.map().percent() + "%,  reduce = " + job.reduce().percent() + "%";
  }

  private static StageProgress bar(String name, JobProgress.Phase phase) {
    return new StageProgress(
        name, phase.total(), phase.completed(), phase.running(), phase.failed());
  }
}
