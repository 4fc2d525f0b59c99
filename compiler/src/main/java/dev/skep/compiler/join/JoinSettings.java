package dev.skep.compiler.join;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;

/** The keys that govern joins. */
public final class JoinSettings implements SettingGroup {
  public static final Setting<Boolean> AUTO_MAP_JOIN =
      Setting.session(
          "hive.auto.convert.join",
          ValueType.FLAG,
          "true",
          "Whether a join with a small side holds that side in memory instead of shuffling both.");
  public static final Setting<Long> MAP_JOIN_SIZE =
      Setting.session(
          "hive.auto.convert.join.noconditionaltask.size",
          ValueType.SIZE,
          "20971520",
          "The largest side that a map join holds, as its estimated size in memory after filters.");
  public static final Setting<Boolean> PRUNE_THROUGH_MAP_JOINS =
      Setting.session(
          "hive.spark.dynamic.partition.pruning.map.join.only",
          ValueType.FLAG,
          "true",
          "Whether the keys of a map join's small side remove partitions of the other side before they are read.");
  public static final Setting<Boolean> PRUNE_THROUGH_ALL_JOINS =
      Setting.session(
          "hive.spark.dynamic.partition.pruning",
          ValueType.FLAG,
          "false",
          "Whether shuffle joins prune partitions too, at the price of reading their smaller side twice.");

  @Override
  public String title() {
    return "Joins";
  }
}
