package dev.skep.benchmarks.data;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one {@link TextData}. Values must hold no separator or line break. */
public final class TextWriter implements Closeable {
  private static final String NULL = "\\N";

  private final Path folder;
  private final Writer file;
  private long rows;

  public TextWriter(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.file = Files.newBufferedWriter(folder.resolve("data.txt"));
  }

  public void write(List<? extends @Nullable Object> row) throws IOException {
    StringJoiner line = new StringJoiner(String.valueOf(TextData.SEPARATOR), "", "\n");
    row.forEach(value -> line.add(Objects.toString(value, NULL)));
    file.write(line.toString());
    rows++;
  }

  @Override
  public void close() throws IOException {
    file.close();
    Files.writeString(folder.resolve(TextData.ROW_COUNT_FILE), Long.toString(rows));
  }
}
