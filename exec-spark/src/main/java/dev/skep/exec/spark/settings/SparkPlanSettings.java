package dev.skep.exec.spark.settings;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.ValueType;

/** The keys that govern how plans run on Spark. */
public final class SparkPlanSettings implements SettingGroup {
  public static final Setting<Long> HASH_TABLE_MEMORY =
      Setting.session(
          "skep.spark.map.join.memory",
          ValueType.SIZE,
          "256mb",
          "The largest hash table of a map join, and never more than an eighth of the heap. A side that outgrows it is shuffled instead.");

  public static final Setting<Long> SMALL_INPUT =
      Setting.session(
          "skep.spark.small.input.size",
          ValueType.SIZE,
          "4mb",
          "A query that reads less than this, and few rows, runs as one task with no shuffle. 0 turns that off.");

  private static final int LARGEST_SHARE_OF_HEAP = 8;

  private static final int BUFFER_SHARE_OF_HEAP = 16;

  /** The most heap that a task's buffer of a window's partition or of a join's matches takes. */
  public static long bufferMemory() {
    return Runtime.getRuntime().maxMemory() / BUFFER_SHARE_OF_HEAP;
  }

  public static long hashTableMemory(Settings settings) {
    return Math.min(
        settings.get(HASH_TABLE_MEMORY), Runtime.getRuntime().maxMemory() / LARGEST_SHARE_OF_HEAP);
  }

  @Override
  public String title() {
    return "Spark plans";
  }
}
