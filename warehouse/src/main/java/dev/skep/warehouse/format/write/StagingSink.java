package dev.skep.warehouse.format.write;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.FileFormatKind;
import dev.skep.warehouse.format.record.Encoder;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.RecordWriter;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.StagedFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file at a time, and starts another whenever the partition or the bucket changes, or
 * when memory is too short for the file's buffers.
 */
public final class StagingSink implements RowSink {
  private static final int ROWS_BETWEEN_WEIGHINGS = 1024;

  /** A file is not ended to free less than this. */
  private static final long LEAST_BUFFER_BYTES = 8 << 20;

  private final Reservation buffers =
      CurrentStatement.account().reserve("the buffers of a file that is written");
  private final Target target;
  private final Configuration conf;
  private final String prefix;
  private final String extension;
  private final int firstKey;
  private final Set<List<String>> partitions = new HashSet<>();
  private final List<StagedFile> finished = new ArrayList<>();
  private Encoder.@Nullable FileFactory files;
  private @Nullable OpenFile current;

  /**
   * What is to be written, and where.
   *
   * @param keys the partition columns, of which {@code staticValues} gives some
   */
  public record Target(
      Layout layout,
      List<String> keys,
      Map<String, String> staticValues,
      boolean bucketed,
      int maxPartitions,
      Path directory)
      implements RowSinkFactory {
    @Override
    public RowSink open(int task, long attempt, Configuration conf) {
      return new StagingSink(this, "%06d_%d_".formatted(task, attempt), conf);
    }

    int dynamicKeys() {
      return keys.size() - staticValues.size();
    }
  }

  private StagingSink(Target target, String prefix, Configuration conf) {
    this.target = target;
    this.conf = conf;
    this.prefix = prefix;
    this.extension = FileFormatKind.encoder(target.layout()).extension(conf);
    this.firstKey = target.layout().columns().size();
  }

  @Override
  public void write(InternalRow row) {
    try {
      if (current == null || !current.takes(row)) {
        finishFile();
        current = new OpenFile(row);
      }
      current.writer.write(row);
      long rows = ++current.rows;
      // The first rows are weighed more often, in case they are huge.
      if (rows % ROWS_BETWEEN_WEIGHINGS == 0
          || Long.bitCount(rows) == 1
          || (rows < ROWS_BETWEEN_WEIGHINGS && buffers.bytes() > LEAST_BUFFER_BYTES)) {
        account(current.writer.bufferedBytes());
      }
    } catch (IOException | FSError e) {
      throw failure(e);
    }
  }

  /** A bucket must stay one file, so its buffers cannot be freed by ending it. */
  private void account(long buffered) throws IOException {
    if (target.bucketed() || buffered <= Math.max(LEAST_BUFFER_BYTES, buffers.bytes())) {
      buffers.resize(buffered);
    } else if (!buffers.tryGrow(buffered - buffers.bytes())) {
      finishFile();
      buffers.close();
    }
  }

  @Override
  public List<StagedFile> finish() {
    try {
      finishFile();
    } catch (IOException | FSError e) {
      throw failure(e);
    }
    return List.copyOf(finished);
  }

  @Override
  public void close() {
    if (current != null) {
      IOUtils.closeStream(current.writer);
      current = null;
    }
    buffers.close();
  }

  private void finishFile() throws IOException {
    OpenFile file = current;
    if (file == null) {
      return;
    }
    current = null;
    file.writer.close();
    finished.add(
        new StagedFile(
            file.path,
            file.values,
            file.bucket,
            extension,
            file.rows,
            finishedLength(file.path, conf)));
  }

  /**
   * The length of a closed file. Its checksum file is deleted, since the commit leaves it behind.
   */
  static long finishedLength(Path file, Configuration conf) throws IOException {
    FileSystem system = file.getFileSystem(conf);
    if (system instanceof ChecksumFileSystem checksummed) {
      checksummed.getRawFileSystem().delete(checksummed.getChecksumFile(file), false);
    }
    return system.getFileStatus(file).getLen();
  }

  /** Hadoop's local file system reports a full disk as an error rather than an exception. */
  private SkepException failure(Throwable cause) {
    return SkepException.couldNot("write to " + target.directory(), cause);
  }

  private UTF8String dynamicValue(InternalRow row, int key) {
    return row.isNullAt(firstKey + key) ? UTF8String.EMPTY_UTF8 : row.getUTF8String(firstKey + key);
  }

  private int bucket(InternalRow row) {
    return target.bucketed() ? row.getInt(firstKey + target.dynamicKeys()) : StagedFile.NO_BUCKET;
  }

  private final class OpenFile {
    private final List<UTF8String> dynamicValues;
    private final List<String> values = new ArrayList<>();
    private final int bucket;
    private final Path path;
    private final RecordWriter writer;
    private long rows;

    OpenFile(InternalRow first) throws IOException {
      dynamicValues =
          IntStream.range(0, target.dynamicKeys())
              .mapToObj(key -> dynamicValue(first, key).copy())
              .toList();
      Iterator<String> dynamic =
          dynamicValues.stream()
              .map(
                  value ->
                      value.numBytes() == 0 ? PartitionNames.DEFAULT_PARTITION : value.toString())
              .iterator();
      target
          .keys()
          .forEach(
              key ->
                  values.add(
                      Objects.requireNonNullElseGet(
                          target.staticValues().get(key), dynamic::next)));
      countPartition();
      bucket = bucket(first);
      path = new Path(target.directory(), prefix + finished.size() + extension);
      if (files == null) {
        files = FileFormatKind.encoder(target.layout()).prepare(conf);
      }
      // If the table has been renamed, creating the file would recreate its old directory, and so
      // block the old name.
      if (!path.getFileSystem(conf).exists(target.directory())) {
        throw new FileNotFoundException("the table was renamed or dropped while the statement ran");
      }
      writer = files.create(path);
    }

    /** Hive checks the count before it adds a partition, and so allows one more than the limit. */
    private void countPartition() {
      if (partitions.add(values) && partitions.size() - 1 > target.maxPartitions()) {
        throw new SkepException(
            ErrorCode.TOO_MANY_PARTITIONS_PER_NODE,
            "Fatal error occurred when node tried to create too many dynamic partitions. The maximum number of dynamic partitions is controlled by hive.exec.max.dynamic.partitions and hive.exec.max.dynamic.partitions.pernode. Maximum was set to %d partitions per node, number of dynamic partitions on this node: %d"
                .formatted(target.maxPartitions(), partitions.size() - 1));
      }
    }

    boolean takes(InternalRow row) {
      for (int key = 0; key < dynamicValues.size(); key++) {
        if (!dynamicValues.get(key).equals(dynamicValue(row, key))) {
          return false;
        }
      }
      return bucket == bucket(row);
    }
  }
}
