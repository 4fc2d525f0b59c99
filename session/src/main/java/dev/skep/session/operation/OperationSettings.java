package dev.skep.session.operation;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** How statements are queued and timed, and how their results are cut into batches. */
public final class OperationSettings implements SettingGroup {
  public static final Setting<Integer> RUNNING_LIMIT =
      Setting.server(
          "hive.server2.async.exec.threads",
          ValueType.atLeast(1),
          "100",
          "How many statements run at once, for each tenant. One user gets about three quarters of them, and the rest are [kept for others](sharing.md#the-metastore-and-the-queue).");
  public static final Setting<Integer> WAITING_LIMIT =
      Setting.server(
          "hive.server2.async.exec.wait.queue.size",
          ValueType.atLeast(0),
          "100",
          "How many more statements may wait. Further ones are refused, except a few from users who have little waiting.");
  public static final Setting<Duration> QUERY_TIMEOUT =
      Setting.session(
          "hive.query.timeout.seconds",
          ValueType.duration(ChronoUnit.SECONDS),
          "0s",
          "A statement is cancelled this long after it arrives. If the client gives a timeout too, the shorter wins. 0 means none.");
  public static final Setting<Long> BATCH_BYTES =
      Setting.server(
          "skep.result.batch.max.size",
          ValueType.SIZE,
          "16mb",
          "A fetch returns fewer rows than were asked for once it holds this much data. It always returns at least one.");

  @Override
  public String title() {
    return "Operations";
  }
}
