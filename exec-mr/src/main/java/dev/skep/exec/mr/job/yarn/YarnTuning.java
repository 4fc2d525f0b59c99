package dev.skep.exec.mr.job.yarn;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.settings.Settings;
import dev.skep.exec.mr.job.JobSettings;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Turns Hive's knobs into the keys that a job on YARN obeys. */
final class YarnTuning {
  private YarnTuning() {}

  static void apply(Configuration job, Settings settings, StatementMonitor log) {
    job.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    job.setBoolean(
        MRJobConfig.MAP_SPECULATIVE, JobSettings.read(YarnSettings.MAP_SPECULATION, job));
    job.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, speculatesReducers(job, settings));
    replaceJvmReuse(job, log);

    // The application master gives up on a lost resource manager when the statement does.
    job.setLong(
        YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS,
        Math.max(1000, settings.get(YarnSettings.TIMEOUT).toMillis()));
    job.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1000);
    // Hadoop's default names a history server that the cluster may not have, and the client would
    // wait for it.
    if (JobSettings.isHadoopDefault(JHAdminConfig.MR_HISTORY_ADDRESS, job)) {
      job.set(JHAdminConfig.MR_HISTORY_ADDRESS, "");
    }
    // Skep reads no timeline data, and the client for it needs Jersey 1.
    job.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
  }

  private static boolean speculatesReducers(Configuration job, Settings settings) {
    if (settings.given(YarnSettings.HIVE_REDUCE_SPECULATION.key()).isPresent()) {
      return settings.get(YarnSettings.HIVE_REDUCE_SPECULATION);
    }
    // Hadoop's default is true, and Hive's is false.
    return !JobSettings.isHadoopDefault(MRJobConfig.REDUCE_SPECULATIVE, job)
        && JobSettings.read(YarnSettings.REDUCE_SPECULATION, job);
  }

  private static void replaceJvmReuse(Configuration job, StatementMonitor log) {
    int tasksPerJvm = JobSettings.read(YarnSettings.TASKS_PER_JVM, job);
    if (tasksPerJvm == 0 || tasksPerJvm == 1) {
      return;
    }
    job.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    if (tasksPerJvm > 1) {
      job.setInt(MRJobConfig.JOB_UBERTASK_MAXMAPS, tasksPerJvm);
    }
    log.info(
        "YARN does not reuse JVMs. For mapred.job.reuse.jvm.num.tasks=%s, uber mode is on: a small job of up to %s maps runs in one JVM"
            .formatted(tasksPerJvm, job.get(MRJobConfig.JOB_UBERTASK_MAXMAPS)));
  }
}
