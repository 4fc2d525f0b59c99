package dev.skep.gateway.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.security.PrivateFiles;
import dev.skep.api.settings.DataSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** One server's lock on its data directory. The operating system releases it if the server dies. */
public final class DataDirectory implements AutoCloseable {
  /** The folders that only the server may read. The warehouse stays open to Hive and Spark. */
  private static final List<String> PRIVATE_FOLDERS =
      List.of("logs", "history", "tenants", "local-jobs");

  private final Path path;
  private final FileChannel lockFile;

  private DataDirectory(Path path, FileChannel lockFile) {
    this.path = path;
    this.lockFile = lockFile;
  }

  public static DataDirectory claim(Path path) {
    String advice = "--hiveconf " + DataSettings.DATA_DIR.key() + "=FOLDER";
    try {
      closeToOthers(path);
      Path lock = path.resolve("server.lock");
      FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new SkepException(
            ErrorCode.REFUSED,
            "The data directory %s is locked by another server (process %s); stop that server, or choose another with %s"
                .formatted(path, Files.readString(lock).strip(), advice));
      }
      channel.truncate(0).write(UTF_8.encode(ProcessHandle.current().pid() + "\n"));
      return new DataDirectory(path, channel);
    } catch (IOException e) {
      throw new SkepException(
          ErrorCode.REFUSED,
          "Cannot write to the data directory %s (%s); choose another with %s"
              .formatted(path, e, advice),
          e);
    }
  }

  private static void closeToOthers(Path path) throws IOException {
    for (String folder : PRIVATE_FOLDERS) {
      PrivateFiles.directory(path.resolve(folder));
    }
    // Derby must create this folder itself. If it exists, it may hold secrets in table properties.
    Path metastore = path.resolve("metastore");
    if (Files.exists(metastore)) {
      PrivateFiles.directory(metastore);
    }
  }

  public Path path() {
    return path;
  }

  public Path logs() {
    return path.resolve("logs");
  }

  @Override
  public void close() throws IOException {
    lockFile.close();
  }
}
