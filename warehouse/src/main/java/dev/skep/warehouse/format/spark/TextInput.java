package dev.skep.warehouse.format.spark;

import com.google.common.collect.AbstractIterator;
import com.google.common.io.Closer;
import dev.skep.warehouse.format.container.Compression;
import dev.skep.warehouse.format.record.AccountedLine;
import dev.skep.warehouse.format.record.Split;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** The decompressed text of a split. Closing it closes whatever it has opened. */
final class TextInput implements Closeable {
  private final Split split;
  private final Configuration conf;
  private final Closer opened = Closer.create();
  private final LongWritable offset = new LongWritable();
  private Progress progress = () -> 0;

  private interface Progress {
    long storedBytes() throws IOException;
  }

  TextInput(Split split, Configuration conf) {
    this.split = split;
    this.conf = conf;
  }

  static boolean isSplittable(Path file, Configuration conf) {
    return Compression.ofFile(file, conf).isEmpty();
  }

  /** The lines that belong to the split. Each lasts until the next is asked for. */
  Iterator<Text> lines(Optional<byte[]> separator) throws IOException {
    LineRecordReader reader =
        opened.register(
            new LineRecordReader(
                conf,
                new FileSplit(split.path(), split.start(), split.length(), new String[0]),
                separator.orElse(null)));
    progress = () -> (long) ((double) reader.getProgress() * (double) split.length());
    Text line = new AccountedLine();
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Text computeNext() {
        try {
          return reader.next(offset, line) ? line : endOfData();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  /** The whole file. */
  InputStream stream() throws IOException {
    InputStream stored = opened.register(split.path().getFileSystem(conf).open(split.path()));
    Optional<CompressionCodec> codec = Compression.ofFile(split.path(), conf);
    return codec.isEmpty() ? stored : opened.register(codec.get().createInputStream(stored));
  }

  /** The whole file as one record. */
  Iterator<Text> whole() throws IOException {
    Text all = new AccountedLine();
    InputStream in = stream();
    byte[] piece = new byte[IOUtils.DEFAULT_BUFFER_SIZE];
    for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
      all.append(piece, 0, length);
    }
    return List.of(all).iterator();
  }

  /** Where the last line began. */
  long offset() {
    return offset.get();
  }

  /**
   * About how many bytes of the file its lines have taken, before decompression. It is 0 for a
   * stream, whose parser reads too far ahead to tell.
   */
  long position() throws IOException {
    return progress.storedBytes();
  }

  @Override
  public void close() throws IOException {
    opened.close();
  }
}
