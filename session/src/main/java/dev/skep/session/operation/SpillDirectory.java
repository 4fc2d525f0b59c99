package dev.skep.session.operation;

import dev.skep.api.error.SkepException;
import dev.skep.api.security.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The local folder for the rows and logs of open operations that do not fit in the heap. */
final class SpillDirectory {
  private static final Logger LOG = LoggerFactory.getLogger(SpillDirectory.class);

  private final Path directory;

  /** Removes the files that a server left when it was killed. */
  SpillDirectory(Path directory) {
    this.directory = directory;
    if (Files.isDirectory(directory)) {
      try (Stream<Path> leftovers = Files.list(directory)) {
        leftovers.forEach(SpillDirectory::remove);
      } catch (IOException e) {
        LOG.warn("Could not clean {}: {}", directory, e.toString());
      }
    }
  }

  /** Returns a path that is not in use, in a folder that other users cannot enter. */
  Path newFile() {
    try {
      return PrivateFiles.directory(directory).resolve(UUID.randomUUID().toString());
    } catch (IOException e) {
      throw SkepException.couldNot("create " + directory, e);
    }
  }

  static void remove(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("Could not remove {}: {}", file, e.toString());
    }
  }
}
