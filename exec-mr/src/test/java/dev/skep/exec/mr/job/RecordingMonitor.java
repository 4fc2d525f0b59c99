package dev.skep.exec.mr.job;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what a statement reports. */
public final class RecordingMonitor implements StatementMonitor {
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final Cancellation cancellation = new Cancellation();
  private volatile List<StageProgress> stages = List.of();

  public List<String> lines() {
    return lines;
  }

  public List<StageProgress> stages() {
    return stages;
  }

  @Override
  public void info(String line) {
    lines.add(line);
  }

  @Override
  public void warn(String line) {
    lines.add(line);
  }

  @Override
  public void progress(List<StageProgress> latest) {
    stages = latest;
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }
}
