package dev.skep.warehouse.commit;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** The limits of a commit. */
public final class CommitSettings implements SettingGroup {
  public static final Setting<Integer> MAX_DYNAMIC_PARTITIONS =
      Setting.session(
          "hive.exec.max.dynamic.partitions",
          ValueType.atLeast(0),
          "1000",
          "The most dynamic partitions that one insert may write.");
  public static final Setting<Boolean> GATHER_STATISTICS =
      Setting.session(
          "hive.stats.autogather",
          ValueType.FLAG,
          "true",
          "Whether a write records the number of rows. If not, it marks the old number as inaccurate.");
  public static final Setting<Duration> OWNER_TIMEOUT =
      Setting.server(
          "skep.commit.owner.timeout",
          ValueType.duration(ChronoUnit.SECONDS),
          "2m",
          "How long a server on another machine may be silent before its leases and staging directories are taken for abandoned. Use the same value on all servers.");
  public static final Setting<Duration> LONGEST_WAIT =
      Setting.server(
          "skep.commit.wait.timeout",
          ValueType.duration(ChronoUnit.SECONDS),
          "30m",
          "How long a statement waits for others to finish changing a table.");

  @Override
  public String title() {
    return "Writes";
  }
}
