package dev.skep.session.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.error.SkepException;
import dev.skep.api.result.ColumnValues;
import dev.skep.api.result.RowBatch;
import dev.skep.api.type.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines that a client reads beside a statement. Only the newest are kept. */
public final class OperationLog {
  static final int MAX_CHARACTERS = 256 * 1024;
  static final int MAX_LINE_LENGTH = 8 * 1024;
  private static final List<Column> COLUMNS = List.of(Column.ofString("operation_log"));

  /** A log this short is not worth a file. */
  private static final int UNSPILLED_CHARACTERS = 2 * 1024;

  private Deque<String> lines = new ArrayDeque<>();

  /** Holds the lines instead, while the log is spilled. */
  private @Nullable Path file;

  private int characters;
  private long dropped;
  private long position;

  synchronized void add(String level, String text) {
    lines = allLines();
    removeFile();
    text.lines()
        .forEach(
            line -> {
              String kept =
                  level
                      + "  : "
                      + (line.length() > MAX_LINE_LENGTH
                          ? line.substring(0, MAX_LINE_LENGTH) + "..."
                          : line);
              lines.addLast(kept);
              characters += kept.length();
              while (characters > MAX_CHARACTERS) {
                characters -= lines.removeFirst().length();
                dropped++;
              }
            });
  }

  /**
   * Returns the last lines, up to about this many characters, without moving the fetch position.
   */
  public synchronized String newest(int mostCharacters) {
    Deque<String> newest = new ArrayDeque<>();
    int room = mostCharacters;
    Iterator<String> older = allLines().descendingIterator();
    while (older.hasNext() && room > 0) {
      newest.addFirst(older.next());
      room -= newest.getFirst().length();
    }
    return String.join("\n", newest);
  }

  /** Fetches the lines written so far. An empty page does not mean that the log has ended. */
  public synchronized Page fetch(FetchFrom from, int maxRows) {
    long first = from == FetchFrom.START ? 0 : position;
    RowBatch page = RowBatch.empty(COLUMNS);
    ColumnValues text = page.columns().get(0);
    if (first < dropped) {
      text.appendText("WARN  : " + (dropped - first) + " earlier lines were dropped");
    }
    position = Math.max(first, dropped);
    Deque<String> all = allLines();
    for (String line :
        all.stream().skip(position - dropped).limit(maxRows - text.size()).toList()) {
      text.appendText(line);
      position++;
    }
    return new Page(first, page.columns(), position < dropped + all.size());
  }

  /** About how much heap {@link #spill} would free. */
  synchronized long heapBytes() {
    return file == null ? 2L * characters : 0;
  }

  /** Moves a long log to a file, from which it can still be read. */
  synchronized void spill(SpillDirectory directory) {
    if (file == null && characters > UNSPILLED_CHARACTERS) {
      Path target = directory.newFile();
      try {
        file = Files.write(target, String.join("\n", lines).getBytes(UTF_8));
      } catch (IOException e) {
        SpillDirectory.remove(target);
        throw SkepException.couldNot("write an operation's log to " + target, e);
      }
      lines = new ArrayDeque<>(0);
    }
  }

  /** Frees the file of a spilled log, whose lines are then gone. */
  synchronized void close() {
    if (file != null) {
      characters = 0;
      removeFile();
    }
  }

  private void removeFile() {
    if (file != null) {
      SpillDirectory.remove(file);
      file = null;
    }
  }

  private Deque<String> allLines() {
    try {
      return file == null ? lines : new ArrayDeque<>(Files.readAllLines(file));
    } catch (IOException e) {
      throw SkepException.couldNot("read an operation's log from " + file, e);
    }
  }
}
