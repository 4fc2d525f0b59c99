package dev.skep.session.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.skep.api.security.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One account's files. Each is named for the time at which it was begun, and only the last grows.
 */
record AccountFolder(Path path) {
  private static final Pattern FILE_NAME =
      Pattern.compile("(\\d{13})" + Pattern.quote(HistoryFile.SUFFIX));

  /** Oldest first. */
  List<HistoryFile> files() {
    return HistoryFile.in(path);
  }

  /** Adds lines, or else leaves the file as it was. Only one thread may write. */
  void append(byte[] lines, Retention retention) throws IOException {
    Path file = fileToWrite(retention);
    PrivateFiles.append(file).close();
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      long length = out.length();
      try {
        out.seek(Math.max(0, length - 1));
        // A crash may have torn the last line, which must not take the next with it.
        if (length > 0 && out.read() != '\n') {
          out.write('\n');
        }
        out.write(lines);
      } catch (IOException e) {
        out.setLength(length);
        throw e;
      }
    }
  }

  private Path fileToWrite(Retention retention) throws IOException {
    long last =
        Stream.of(requireNonNullElse(path.toFile().list(), new String[0]))
            .map(FILE_NAME::matcher)
            .filter(Matcher::matches)
            .mapToLong(name -> Long.parseLong(name.group(1)))
            .max()
            .orElse(0);
    long now = System.currentTimeMillis();
    File file = fileBegunAt(last).toFile();
    if (file.isFile()
        && file.canWrite()
        && file.length() < retention.fileBytes()
        && Duration.ofMillis(now - last).compareTo(retention.fileSpan()) < 0) {
      return file.toPath();
    }
    PrivateFiles.directory(requireNonNull(path.getParent()));
    PrivateFiles.directory(path);
    return fileBegunAt(Math.max(now, last + 1));
  }

  private Path fileBegunAt(long millis) {
    return path.resolve(StringUtils.leftPad(Long.toString(millis), 13, '0') + HistoryFile.SUFFIX);
  }

  /** Removes a statement's line, if it has one. */
  void remove(StatementSnapshot statement) throws IOException {
    for (HistoryFile file : files()) {
      if (!file.latestStart().isBefore(statement.times().started())
          && file.find(statement.id()).isPresent()) {
        String others =
            file.read(
                lines ->
                    lines
                        .filter(line -> !RecordLines.isOf(line, statement.id()))
                        .map(line -> line + "\n")
                        .collect(Collectors.joining()));
        HistoryFile.replace(file.path(), others.getBytes(UTF_8));
      }
    }
  }
}
