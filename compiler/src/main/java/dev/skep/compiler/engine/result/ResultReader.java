package dev.skep.compiler.engine.result;

import dev.skep.api.result.SpoolReader;
import dev.skep.compiler.engine.TaskResult;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;

/** Reads back what {@link ResultOutput} wrote, task by task. */
public final class ResultReader extends SpoolReader {
  private final IntFunction<Optional<TaskResult>> parts;
  private final Configuration conf;
  private final long inlineBytes;

  public ResultReader(List<TaskResult> parts, Configuration conf) {
    this(
        position -> position < parts.size() ? Optional.of(parts.get(position)) : Optional.empty(),
        conf);
  }

  /** The function gives the part at a position, or nothing past the last. */
  public ResultReader(IntFunction<Optional<TaskResult>> parts, Configuration conf) {
    this.parts = parts;
    this.conf = conf;
    long bytes = 0;
    for (int part = 0; parts.apply(part).orElse(null) instanceof TaskResult.Inline inline; part++) {
      bytes += inline.batches().length;
    }
    this.inlineBytes = bytes;
  }

  @Override
  protected Optional<DataInputStream> openPart(int number, long start) throws IOException {
    Optional<TaskResult> part = parts.apply(number);
    if (part.isEmpty()) {
      return Optional.empty();
    }
    DataInputStream in = open(part.get(), conf);
    try {
      if (in instanceof FSDataInputStream file) {
        file.seek(start);
      } else {
        in.skipNBytes(start);
      }
    } catch (IOException e) {
      IOUtils.closeStream(in);
      throw e;
    }
    return Optional.of(in);
  }

  /** Opens the encoded batches that one task wrote. */
  public static DataInputStream open(TaskResult part, Configuration conf) throws IOException {
    if (part instanceof TaskResult.Spooled spooled) {
      return spooled.file().getFileSystem(conf).open(spooled.file());
    }
    return new DataInputStream(new ByteArrayInputStream(((TaskResult.Inline) part).batches()));
  }

  /** A result is wholly in memory or wholly in files: see {@link ResultOutput#spooled}. */
  @Override
  public long heapBytes() {
    return inlineBytes;
  }

  @Override
  public Optional<Bookmark> bookmark() {
    return inlineBytes > 0 ? Optional.empty() : super.bookmark();
  }
}
