package dev.skep.warehouse.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;

/**
 * Adds vectored reads to the calling thread's statistics. ORC and Parquet read their columns in
 * that way, and Hadoop's local stream leaves such reads out of its count.
 */
final class CountedStream extends FSDataInputStream {
  private final FileSystem.Statistics statistics;

  CountedStream(FSDataInputStream stream, FileSystem.Statistics statistics) {
    super(stream.getWrappedStream());
    this.statistics = statistics;
  }

  @Override
  public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
      throws IOException {
    super.readVectored(ranges, allocate);
    count(ranges);
  }

  @Override
  public void readVectored(
      List<? extends FileRange> ranges,
      IntFunction<ByteBuffer> allocate,
      Consumer<ByteBuffer> release)
      throws IOException {
    super.readVectored(ranges, allocate, release);
    count(ranges);
  }

  private void count(List<? extends FileRange> ranges) {
    statistics.incrementBytesRead(ranges.stream().mapToLong(FileRange::getLength).sum());
  }
}
