package dev.skep.exec.mr.job.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.settings.Settings;
import dev.skep.exec.mr.job.RecordingMonitor;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YarnTuningTest {
  private final RecordingMonitor monitor = new RecordingMonitor();

  private JobConf tuned(String settings) {
    JobConf job = new JobConf();
    Settings session = Settings.DEFAULTS;
    for (String setting : settings.split(" ")) {
      String[] parts = setting.split("=");
      job.set(parts[0], parts[1]);
      session = session.with(parts[0], parts[1]);
    }
    YarnTuning.apply(job, session, monitor);
    return job;
  }

  @ParameterizedTest
  @CsvSource({
    "other=1, true, false",
    "mapreduce.map.speculative=FALSE, false, false",
    "mapred.map.tasks.speculative.execution=false, false, false",
    "mapreduce.reduce.speculative=true, true, true",
    "mapred.reduce.tasks.speculative.execution=true, true, true",
    "hive.mapred.reduce.tasks.speculative.execution=true, true, true",
    "hive.mapred.reduce.tasks.speculative.execution=false mapreduce.reduce.speculative=true, true, false"
  })
  void speculation(String settings, boolean maps, boolean reduces) {
    JobConf job = tuned(settings);
    assertThat(job.getMapSpeculativeExecution()).isEqualTo(maps);
    assertThat(job.getReduceSpeculativeExecution()).isEqualTo(reduces);
  }

  @ParameterizedTest
  @CsvSource({"1, false, 9", "-1, true, 9", "20, true, 20"})
  void jvmReuseBecomesUberMode(int tasks, boolean uber, int maps) {
    JobConf job = tuned("mapred.job.reuse.jvm.num.tasks=" + tasks);
    assertThat(job.getBoolean("mapreduce.job.ubertask.enable", false)).isEqualTo(uber);
    assertThat(job.getInt("mapreduce.job.ubertask.maxmaps", 0)).isEqualTo(maps);
    assertThat(monitor.lines())
        .filteredOn(line -> line.contains("uber mode is on"))
        .hasSize(uber ? 1 : 0);
  }
}
