package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.DataSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Derby database in the data directory. It exists whole or not at all. */
final class DerbyDatabase {
  private static final Logger LOG = LoggerFactory.getLogger(DerbyDatabase.class);
  private static final String IN_USE = "XSDB6";

  private final Path directory;

  DerbyDatabase(Path directory) {
    if (directory.toString().contains(";")) {
      throw new SkepException(
          ErrorCode.INVALID_SETTING,
          "Derby cannot keep a database in a path with a semicolon: " + directory);
    }
    this.directory = directory;
  }

  /**
   * Keeps Derby from writing derby.log to the working directory. Its errors arrive as exceptions.
   */
  static void silenceLog() {
    System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.Writer.nullWriter");
  }

  String url() {
    return "jdbc:derby:" + directory;
  }

  void boot(Configuration configuration) {
    try {
      if (!Files.exists(directory)) {
        create(configuration);
      }
      DriverManager.getConnection(url()).close();
    } catch (SQLException e) {
      SQLException reason = requireNonNullElse(e.getNextException(), e);
      if (IN_USE.equals(reason.getSQLState())) {
        throw new SkepException(
            ErrorCode.EXECUTION,
            "Another server is using %s; stop it, or set another %s"
                .formatted(directory, DataSettings.DATA_DIR.key()),
            e);
      }
      throw SkepException.couldNot("open the metastore in " + directory, reason);
    } catch (IOException e) {
      throw SkepException.couldNot("create the metastore in " + directory, e);
    }
  }

  /**
   * Builds the database in memory, where its many commits cost no disk flush, and renames a copy
   * into place.
   */
  private void create(Configuration configuration) throws SQLException, IOException {
    Path unfinished = directory.resolveSibling(directory.getFileName() + ".unfinished");
    FileUtils.deleteDirectory(unfinished.toFile());
    Files.createDirectories(unfinished);
    String name = UUID.randomUUID().toString();
    String url = "jdbc:derby:memory:" + name;
    try (Connection connection = DriverManager.getConnection(url + ";create=true")) {
      MetastoreSchema.create(configuration, url);
      call(connection, "SYSCS_SET_DATABASE_PROPERTY(?, ?)", "derby.locks.deadlockTimeout", "1");
      call(connection, "SYSCS_CHECKPOINT_DATABASE()");
      call(connection, "SYSCS_BACKUP_DATABASE(?)", unfinished.toString());
    } finally {
      end(url + ";drop=true");
    }
    Files.move(unfinished.resolve(name), directory, StandardCopyOption.ATOMIC_MOVE);
    Files.delete(unfinished);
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

  void shutDown() {
    end(url() + ";shutdown=true");
  }

  private static void end(String url) {
    try {
      DriverManager.getConnection(url).close();
    } catch (SQLException e) {
      // Derby reports success in this way too.
      LOG.debug("{}: {}", url, e.getMessage());
    }
  }
}
