package dev.skep.exec.mr.job;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.settings.Setting;
import dev.skep.api.settings.Settings;
import org.apache.hadoop.conf.Configuration;

/** Hive's choice of a job's number of reducers, with the lines that explain it. */
final class ReducerCount {
  private ReducerCount() {}

  static int choose(long inputBytes, Configuration conf, Settings settings, StatementMonitor log) {
    int count = JobSettings.read(JobSettings.REDUCERS, conf);
    if (count > 0) {
      log.info("Number of reduce tasks not specified. Defaulting to jobconf value of: " + count);
    } else {
      long shares = Math.max(0, inputBytes - 1) / settings.get(JobSettings.BYTES_PER_REDUCER) + 1;
      count = (int) Math.min(shares, settings.get(JobSettings.MAX_REDUCERS));
      log.info("Number of reduce tasks not specified. Estimated from input data size: " + count);
    }
    advise(log, "change the average load for a reducer (in bytes)", JobSettings.BYTES_PER_REDUCER);
    advise(log, "limit the maximum number of reducers", JobSettings.MAX_REDUCERS);
    advise(log, "set a constant number of reducers", JobSettings.REDUCERS);
    return count;
  }

  private static void advise(StatementMonitor log, String purpose, Setting<?> setting) {
    log.info("In order to " + purpose + ":");
    log.info("  set " + setting.key() + "=<number>");
  }
}
