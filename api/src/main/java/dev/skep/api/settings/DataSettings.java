package dev.skep.api.settings;

import java.nio.file.Path;

/** Where a server keeps its embedded state. */
public final class DataSettings implements SettingGroup {
  public static final Setting<Path> DATA_DIR =
      Setting.server(
          "skep.data.dir",
          new ValueType<>("a local path", text -> Path.of(text).toAbsolutePath().normalize()),
          "data",
          "The folder for the embedded metastore, the warehouse, scratch files and logs. One server owns it at a time.");

  @Override
  public String title() {
    return "Data directory";
  }
}
