package dev.skep.exec.mr.plan;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;

/** The keys that govern how plans become MapReduce jobs. */
public final class PlanSettings implements SettingGroup {
  public static final Setting<Boolean> MAP_AGGREGATION =
      Setting.session(
          "hive.map.aggr",
          ValueType.FLAG,
          "true",
          "Whether map tasks aggregate rows before they are shuffled.");
  public static final Setting<Boolean> SKEWED_GROUPS =
      Setting.session(
          "hive.groupby.skewindata",
          ValueType.FLAG,
          "false",
          "Whether GROUP BY takes two jobs, the first of which spreads each group over all reducers.");
  public static final Setting<Boolean> ONE_JOB_FOR_GROUPINGS =
      Setting.session(
          "hive.multigroupby.singlemr",
          ValueType.FLAG,
          "true",
          "Whether the GROUP BYs of a multi-insert share one job.");
  public static final Setting<Long> LOCAL_INPUT_SIZE =
      Setting.session(
          "hive.mapjoin.smalltable.filesize",
          ValueType.SIZE,
          "25000000",
          "The most input that the server reads itself, with no job, for a map join's small side or a subquery.");
  public static final Setting<Long> HASH_TABLE_MEMORY =
      Setting.session(
          "skep.mr.map.join.memory",
          sizeUpTo("1gb"),
          "64mb",
          "The largest hash table of a map join. A side that outgrows it is joined in reducers instead.");
  public static final Setting<Long> OPERATOR_MEMORY =
      Setting.session(
          "skep.mr.operator.memory",
          sizeUpTo("64gb"),
          "64mb",
          "What an aggregation, window or join holds in a task before it flushes or spills. It never takes more than a sixteenth of the heap.");

  private static ValueType<Long> sizeUpTo(String most) {
    return new ValueType<>(
        ValueType.SIZE.description() + ", from 1 to " + most,
        text -> {
          long size = ValueType.SIZE.parser().apply(text);
          if (size < 1 || size > ValueType.SIZE.parser().apply(most)) {
            throw new IllegalArgumentException(text);
          }
          return size;
        });
  }

  @Override
  public String title() {
    return "MapReduce plans";
  }
}
