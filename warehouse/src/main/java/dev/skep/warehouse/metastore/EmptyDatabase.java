package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.api.settings.Settings;
import dev.skep.warehouse.files.Locations;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * A Derby database that has the metastore's tables and nothing in them. Making one takes many
 * seconds, so the build puts one in the jar.
 */
public final class EmptyDatabase {
  private static final String PREBUILT = "empty-database.zip";

  private EmptyDatabase() {}

  /** Run by the build, with the folder of this module's classes and a folder to work in. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path zip =
        Path.of(arguments[0], EmptyDatabase.class.getPackageName().split("\\.")).resolve(PREBUILT);
    Path work = Path.of(arguments[1]);
    FileUtils.deleteDirectory(work.toFile());
    DerbyDatabase.configureEngine();
    Path folder = work.resolve("database");
    DerbyDatabase database = new DerbyDatabase(folder);
    Configuration defaults =
        HandlerConfiguration.of(
            Settings.DEFAULTS, new Configuration(), database.url(), Locations.of(work));
    // The first boot of a backup replays its log, which no server should have to wait for.
    database.boot(parent -> build(defaults, parent));
    database.shutDown();
    // This file contains paths of the machine that ran the build.
    Files.delete(folder.resolve("BACKUP.HISTORY"));
    pack(folder, zip);
  }

  /** Makes a database in a new folder under {@code parent}, and returns that folder. */
  static Path create(Settings server, Configuration handler, Path parent)
      throws IOException, SQLException {
    return isCustomised(server) ? build(handler, parent) : unpack(parent.resolve("database"));
  }

  /** Whether the settings may rename the schema, its tables or its columns. */
  static boolean isCustomised(Settings server) {
    return server.values().keySet().stream()
        .anyMatch(key -> key.startsWith("javax.jdo.") || key.startsWith("datanucleus."));
  }

  /** Works in memory, where the many commits cost no disk flush. */
  private static Path build(Configuration handler, Path parent) throws SQLException {
    String name = UUID.randomUUID().toString();
    String url = "jdbc:derby:memory:" + name;
    try (Connection connection = DriverManager.getConnection(url + ";create=true")) {
      MetastoreSchema.create(handler, url);
      call(connection, "SYSCS_SET_DATABASE_PROPERTY(?, ?)", "derby.locks.deadlockTimeout", "1");
      call(connection, "SYSCS_CHECKPOINT_DATABASE()");
      call(connection, "SYSCS_BACKUP_DATABASE(?)", parent.toString());
    } finally {
      DerbyDatabase.end(url + ";drop=true");
    }
    return parent.resolve(name);
  }

  private static void call(Connection connection, String procedure, String... arguments)
      throws SQLException {
    try (CallableStatement statement = connection.prepareCall("CALL SYSCS_UTIL." + procedure)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setString(i + 1, arguments[i]);
      }
      statement.execute();
    }
  }

  private static void pack(Path folder, Path zip) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (Path file : filesUnder(folder)) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
  }

  private static Path unpack(Path folder) throws IOException {
    InputStream prebuilt =
        requireNonNull(
            EmptyDatabase.class.getResourceAsStream(PREBUILT), "Maven has not built " + PREBUILT);
    try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(prebuilt))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }
    // Derby assumes that the files it finds are durable. Flushing them together at the end needs
    // fewer commits of the file system's journal.
    for (Path file : filesUnder(folder)) {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
    return folder;
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
