package dev.skep.exec.mr.job;

import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns the progress of a statement's jobs into Hive's log lines and the client's progress bar. */
final class ProgressReport {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final StatementMonitor monitor;
  private final Map<String, JobProgress> stages = new LinkedHashMap<>();

  ProgressReport(StatementMonitor monitor) {
    this.monitor = monitor;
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
    monitor.progress(bars);
  }

  private static String percentages(JobProgress job) {
    return "map = " + job.map().percent() + "%,  reduce = " + job.reduce().percent() + "%";
  }

  private static StageProgress bar(String name, JobProgress.Phase phase) {
    return new StageProgress(
        name, phase.total(), phase.completed(), phase.running(), phase.failed());
  }
}
