package dev.skep.exec.mr.job.local;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;

/** The local job runner's settings. */
public final class LocalSettings implements SettingGroup {
  public static final Setting<Integer> MAP_SLOTS =
      Setting.session(
          "mapreduce.local.map.tasks.maximum",
          ValueType.atLeast(0),
          "0",
          "How many of a local job's map tasks run at once. 0 means one for each core.");
  public static final Setting<Integer> REDUCE_SLOTS =
      Setting.session(
          "mapreduce.local.reduce.tasks.maximum",
          ValueType.atLeast(0),
          "0",
          "How many of a local job's reduce tasks run at once. 0 means one for each core.");

  @Override
  public String title() {
    return "MapReduce in the server's JVM";
  }
}
