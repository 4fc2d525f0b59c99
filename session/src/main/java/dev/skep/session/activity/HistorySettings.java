package dev.skep.session.activity;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.ValueType;
import dev.skep.session.history.Retention;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** How statements are named while they run, and how many are remembered afterwards. */
public final class HistorySettings implements SettingGroup {
  public static final Setting<Integer> KEPT =
      Setting.server(
          "hive.server2.webui.max.historic.queries",
          ValueType.integer(Integer.MIN_VALUE, Integer.MAX_VALUE),
          "25",
          "How many of each user's ended statements the console lists when nothing is searched for. For all users together it lists 500, or this many if that is more. 0 or less turns the history off, and leaves its files as they are.");
  public static final Setting<Duration> AGE =
      Setting.server(
          "skep.history.max.age",
          ValueType.duration(ChronoUnit.DAYS),
          "30d",
          "How long an ended statement is kept in `history` in the data directory.");
  public static final Setting<Long> SIZE =
      Setting.server(
          "skep.history.max.size",
          ValueType.SIZE,
          "256mb",
          "The most that the history takes on disk. Beyond it, the user who has most loses their oldest statements.");

  public static final Setting<String> TAG =
      Setting.session(
          "hive.query.tag",
          ValueType.TEXT,
          "",
          "A name for the session's statements, which `KILL QUERY` takes in place of a query id.");

  static Retention retention(Settings server) {
    return new Retention(server.get(AGE), server.get(KEPT) > 0 ? server.get(SIZE) : 0);
  }

  @Override
  public String title() {
    return "Statement history";
  }
}
