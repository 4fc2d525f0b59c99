package dev.skep.exec.mr.job.local;

import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's metrics system, less the source that each local runner registers under a random name and
 * never removes.
 */
final class UnlistedRunnerMetrics extends MetricsSystemImpl {
  static void install() {
    DefaultMetricsSystem.setInstance(new UnlistedRunnerMetrics());
  }

  /** Each runner would start the system, or warn that it is started. */
  @Override
  public synchronized MetricsSystem init(String prefix) {
    return prefix.equals("JobTracker") ? this : super.init(prefix);
  }

  @Override
  public synchronized <T> T register(
      @Nullable String name, @Nullable String description, T source) {
    if (name == null || !name.startsWith("LocalJobRunnerMetrics")) {
      return super.register(name, description, source);
    }
    // This fills in the source's counter fields.
    MetricsAnnotations.makeSource(source);
    return source;
  }
}
