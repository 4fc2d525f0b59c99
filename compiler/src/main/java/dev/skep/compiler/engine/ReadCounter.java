package dev.skep.compiler.engine;

import dev.skep.api.backend.Usage;
import dev.skep.api.backend.UsageMeter;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.read.RowReader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Counts the rows and bytes that one thread reads from tables with Skep's own readers, for its
 * {@link CurrentStatement}. Hadoop counts the bytes that each thread takes from a file system.
 */
public final class ReadCounter implements AutoCloseable {
  private static final int ROWS_BETWEEN_LOOKS = 1024;

  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private final Supplier<Usage> usage = this::usage;
  private final Optional<UsageMeter> meter = CurrentStatement.find().map(CurrentStatement::meter);
  private List<FileSystem.Statistics> fileSystems = List.of();
  private long bytesAtLastLook;

  public ReadCounter() {
    meter.ifPresent(statement -> statement.add(usage));
  }

  /** Opens a file, and counts what opening it reads, such as a footer. */
  public <T> T open(Supplier<T> opener) {
    fileSystems = allFileSystems();
    bytesAtLastLook = bytesOfThread();
    T opened = opener.get();
    fileSystems = allFileSystems();
    countBytes();
    return opened;
  }

  /** Opens a file, and counts its rows as they are read. */
  public RowReader rows(Supplier<RowReader> opener) {
    RowReader file = open(opener);
    return new ReaderStage(
        () -> {
          InternalRow row = file.next();
          if (row != null) {
            long before = rows.getPlain();
            rows.setOpaque(before + 1);
            if (before % ROWS_BETWEEN_LOOKS == 0) {
              countBytes();
            }
          }
          return row;
        },
        () -> {
          countBytes();
          file.close();
        });
  }

  public void countBatch(int rowCount) {
    rows.addAndGet(rowCount);
    countBytes();
  }

  public Usage usage() {
    return new Usage(rows.get(), bytes.get(), 0, 0, 0);
  }

  private void countBytes() {
    long now = bytesOfThread();
    bytes.addAndGet(now - bytesAtLastLook);
    bytesAtLastLook = now;
  }

  private long bytesOfThread() {
    return fileSystems.stream()
        .mapToLong(system -> system.getThreadStatistics().getBytesRead())
        .sum();
  }

  @SuppressWarnings("deprecation") // Its replacement has no figures for one thread.
  private static List<FileSystem.Statistics> allFileSystems() {
    return FileSystem.getAllStatistics();
  }

  @Override
  public void close() {
    meter.ifPresent(statement -> statement.end(usage));
  }
}
