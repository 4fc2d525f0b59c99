package dev.skep.session.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.skep.api.security.PrivateFiles;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file of {@link RecordLines}, as it was when its folder was listed. */
record HistoryFile(Path path, long bytes, Instant modified) {
  static final String SUFFIX = ".jsonl";

  private static final Logger LOG = LoggerFactory.getLogger(HistoryFile.class);

  /** Some file systems round the times of files. */
  private static final Duration TIME_SLACK = Duration.ofSeconds(2);

  /** The server writes no file this large, and a line of one could fill the heap. */
  private static final long LARGEST = 8L * RecordLines.LONGEST;

  /** Lists a folder's files by name. What has just been deleted, or cannot be read, is left out. */
  static List<HistoryFile> in(Path folder) {
    return entriesOf(folder).stream()
        .filter(path -> path.toString().endsWith(SUFFIX))
        .map(Path::toFile)
        .filter(File::isFile)
        .map(
            file ->
                new HistoryFile(
                    file.toPath(), file.length(), Instant.ofEpochMilli(file.lastModified())))
        .toList();
  }

  static List<Path> entriesOf(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
        .sorted()
        .map(folder::resolve)
        .toList();
  }

  /** Gives a file new contents, so that a reader or a crash finds either the old or the new. */
  static void replace(Path file, byte[] contents) throws IOException {
    Path draft = file.resolveSibling("draft");
    Files.deleteIfExists(draft);
    try {
      try (OutputStream out = PrivateFiles.append(draft)) {
        out.write(contents);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** No statement in the file started after this. */
  Instant latestStart() {
    return modified.plus(TIME_SLACK);
  }

  /** Reads as many lines as the function asks for. A file that cannot be read has none. */
  <T> T read(Function<Stream<String>, T> reader) {
    if (bytes <= LARGEST) {
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8))) {
        return reader.apply(lines.lines());
      } catch (IOException | UncheckedIOException e) {
        LOG.debug("Could not read {}", path, e);
      }
    }
    return reader.apply(Stream.empty());
  }

  Optional<StatementRecord> find(String queryId) {
    return read(lines -> lines.filter(line -> RecordLines.isOf(line, queryId)).findFirst())
        .flatMap(RecordLines::read);
  }
}
