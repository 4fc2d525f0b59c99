package dev.skep.session.history;

import dev.skep.api.security.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file for each running statement, from which the next server learns of it if this one is killed.
 */
public final class RunningFiles {
  private final Path directory;

  public RunningFiles(Path directory) {
    this.directory = directory;
  }

  public void write(StatementRecord record) throws IOException {
    PrivateFiles.directory(directory);
    HistoryFile.replace(fileOf(record.statement().id()), RecordLines.write(record));
  }

  public void delete(String queryId) throws IOException {
    Files.deleteIfExists(fileOf(queryId));
  }

  /** Moves to the history the statements that an earlier server did not see to their end. */
  public void recoverInto(HistoryFiles history) throws IOException {
    for (HistoryFile file : HistoryFile.in(directory)) {
      Optional<StatementRecord> left = file.read(Stream::findFirst).flatMap(RecordLines::read);
      if (left.isPresent() && history.find(left.get().statement().id()).isEmpty()) {
        history.add(left.get().cutOff(file.modified()));
      }
      Files.delete(file.path());
    }
  }

  private Path fileOf(String queryId) {
    return directory.resolve(queryId + HistoryFile.SUFFIX);
  }
}
