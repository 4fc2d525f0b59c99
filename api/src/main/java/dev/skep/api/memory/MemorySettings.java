package dev.skep.api.memory;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;

/** The limits on memory. They are shares of the heap, so that they also fit each worker. */
public final class MemorySettings implements SettingGroup {
  public static final Setting<Integer> STATEMENT_PERCENT =
      Setting.server(
          "skep.memory.statement.percent",
          ValueType.integer(1, 100),
          "50",
          "The percentage of the heap that one statement may hold in the server or in a worker. A statement that needs more, and cannot spill, fails.");

  public static final Setting<Integer> TOTAL_PERCENT =
      Setting.server(
          "skep.memory.total.percent",
          ValueType.integer(1, 100),
          "60",
          "The percentage of the heap that all statements may hold together. When they need more, the one that holds most fails.");

  @Override
  public String title() {
    return "Memory";
  }
}
