package dev.skep.exec.mr.job;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.settings.Settings;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Where a job runs. */
enum Placement {
  LOCAL,
  YARN;

  static Placement choose(
      String stage, InputSize input, Configuration job, Settings settings, StatementMonitor log) {
    if (JobSettings.read(JobSettings.FRAMEWORK, job).equals("local")
        || JobSettings.read(JobSettings.JOB_TRACKER, job).equalsIgnoreCase("local")) {
      return LOCAL;
    }
    if (!settings.get(JobSettings.LOCAL_AUTO)) {
      return YARN;
    }
    Optional<String> obstacle =
        whyNotSmall(input, job.getInt(JobSettings.REDUCERS.key(), 1), settings);
    log.info(
        obstacle
            .map(reason -> "Cannot run job locally: " + reason)
            .orElse("Selecting local mode for task: " + stage));
    return obstacle.isEmpty() ? LOCAL : YARN;
  }

  private static Optional<String> whyNotSmall(InputSize input, int reducers, Settings settings) {
    String tooLarge = "%s (= %s) is larger than %s (= %s)";
    long maxBytes = settings.get(JobSettings.LOCAL_AUTO_BYTES);
    if (input.bytes() > maxBytes) {
      return Optional.of(
          tooLarge.formatted(
              "Input Size", input.bytes(), JobSettings.LOCAL_AUTO_BYTES.key(), maxBytes));
    }
    int maxFiles = settings.get(JobSettings.LOCAL_AUTO_FILES);
    if (input.files() > maxFiles) {
      return Optional.of(
          tooLarge.formatted(
              "Number of Input Files",
              input.files(),
              JobSettings.LOCAL_AUTO_FILES.key(),
              maxFiles));
    }
    return reducers > 1
        ? Optional.of("Number of reducers (= " + reducers + ") is more than 1")
        : Optional.empty();
  }
}
