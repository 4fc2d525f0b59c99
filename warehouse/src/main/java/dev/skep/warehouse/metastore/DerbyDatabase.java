package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.security.PrivateFiles;
import dev.skep.api.settings.DataSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Derby database in the data directory. It exists whole or not at all. */
final class DerbyDatabase {
  private static final Logger LOG = LoggerFactory.getLogger(DerbyDatabase.class);
  private static final String IN_USE = "XSDB6";

  /** Makes a database in a new folder under the given one, and returns that folder. */
  @FunctionalInterface
  interface Maker {
    Path makeUnder(Path parent) throws IOException, SQLException;
  }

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
   * Sets the properties that apply to every Derby database in this JVM, including one that a site's
   * own URL names.
   */
  static void configureEngine() {
    // Derby then makes files that only their owner can read.
    System.getProperties().putIfAbsent("derby.storage.useDefaultFilePermissions", "false");
    // Past 5,000 rows a transaction would lock the whole SQL table, which all Hive's tables share.
    System.getProperties()
        .putIfAbsent("derby.locks.escalationThreshold", String.valueOf(Integer.MAX_VALUE));
    // It would write derby.log to the working directory. Its errors arrive as exceptions.
    System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.Writer.nullWriter");
  }

  String url() {
    return "jdbc:derby:" + directory;
  }

  void boot(Maker ifMissing) {
    // Derby closes all connections when a grave error shuts it down. Checking one costs nothing in
    // this process, so the pool is told to check even those that were in use a moment ago.
    System.getProperties().putIfAbsent("com.zaxxer.hikari.aliveBypassWindowMs", "-1");
    try {
      if (!Files.exists(directory)) {
        create(ifMissing);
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

  private void create(Maker maker) throws SQLException, IOException {
    Path unfinished = directory.resolveSibling(directory.getFileName() + ".unfinished");
    FileUtils.deleteDirectory(unfinished.toFile());
    Path made = maker.makeUnder(PrivateFiles.directory(unfinished));
    Files.move(PrivateFiles.directory(made), directory, StandardCopyOption.ATOMIC_MOVE);
    Files.delete(unfinished);
  }

  void shutDown() {
    end(url() + ";shutdown=true");
  }

  static void end(String url) {
    try {
      DriverManager.getConnection(url).close();
    } catch (SQLException e) {
      // Derby also reports a successful shutdown as an exception.
      LOG.debug("{}: {}", url, e.getMessage());
    }
  }
}
