package dev.skep.compiler.engine.result;

import dev.skep.api.error.SkepException;
import dev.skep.api.result.RowBatch;
import dev.skep.api.type.Column;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.function.runtime.ValueText;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Encodes a task's result rows, keeping them in memory while they are few and spooling otherwise.
 */
public record ResultOutput(List<Column> columns, ValueText text, Path scratch, long diskBytes)
    implements TaskOutput {
  private static final String FILE_PREFIX = "result-";

  /** How many bytes of rows all the tasks of a statement together may return in memory. */
  private static final int INLINE_BYTES = 1 << 20;

  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_BYTES = 1 << 20;

  @Override
  public TaskOutput.Writer open(int task, int taskCount, long attempt, Configuration conf) {
    Path file = new Path(scratch, FILE_PREFIX + task + "-" + attempt);
    return new Spool(
        columns,
        text,
        file,
        INLINE_BYTES / taskCount,
        () -> quota().watching(file.getFileSystem(conf).create(file), taskCount, conf));
  }

  /**
   * Returns the same rows with none in memory, so that a long result holds no heap while it is
   * open. Neighbours that were in memory share a file.
   */
  public List<TaskResult> spooled(List<TaskResult> parts, Configuration conf) {
    List<TaskResult> files = new ArrayList<>();
    List<TaskResult.Inline> neighbours = new ArrayList<>();
    for (int at = 0; at <= parts.size(); at++) {
      if (at < parts.size() && parts.get(at) instanceof TaskResult.Inline inline) {
        neighbours.add(inline);
        continue;
      }
      if (neighbours.stream().anyMatch(part -> part.rows() > 0)) {
        files.add(write(neighbours, new Path(scratch, FILE_PREFIX + "before-" + at), conf));
      }
      neighbours.clear();
      if (at < parts.size()) {
        files.add(parts.get(at));
      }
    }
    return files;
  }

  private static TaskResult write(List<TaskResult.Inline> parts, Path file, Configuration conf) {
    try (DataOutputStream out = file.getFileSystem(conf).create(file)) {
      for (TaskResult.Inline part : parts) {
        // The last byte marks the end.
        out.write(part.batches(), 0, part.batches().length - 1);
      }
      out.writeBoolean(false);
    } catch (IOException e) {
      throw SkepException.couldNot("write results to " + file, e);
    }
    return new TaskResult.Spooled(file, parts.stream().mapToLong(TaskResult::rows).sum());
  }

  public ResultQuota quota() {
    return new ResultQuota(scratch, FILE_PREFIX, diskBytes);
  }

  /** Writes one part in the form that {@link dev.skep.api.result.SpoolReader} reads. */
  private static final class Spool implements TaskOutput.Writer {
    private final List<Column> columns;
    private final RowEncoder encoder;
    private final Path file;
    private final int inlineBytes;
    private final IOSupplier<OutputStream> creation;
    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private DataOutputStream out = new DataOutputStream(memory);
    private boolean spooled;
    private long rows;
    private RowBatch batch;

    Spool(
        List<Column> columns,
        ValueText text,
        Path file,
        int inlineBytes,
        IOSupplier<OutputStream> creation) {
      this.columns = columns;
      this.encoder = new RowEncoder(columns, text);
      this.file = file;
      this.inlineBytes = inlineBytes;
      this.creation = creation;
      this.batch = RowBatch.empty(columns);
    }

    @Override
    public void write(InternalRow row) {
      encoder.append(row, batch);
      flushIfFull();
    }

    @Override
    public void write(ColumnarBatch source, int[] positions) {
      encoder.append(source, positions, batch);
      flushIfFull();
    }

    private void flushIfFull() {
      if (batch.rowCount() >= BATCH_ROWS || batch.sizeInBytes() >= BATCH_BYTES) {
        io(this::flushBatch);
      }
    }

    private void flushBatch() throws IOException {
      if (batch.rowCount() == 0) {
        return;
      }
      if (!spooled && memory.size() + batch.sizeInBytes() > inlineBytes) {
        out = new DataOutputStream(creation.get());
        spooled = true;
        memory.writeTo(out);
      }
      out.writeBoolean(true);
      batch.writeTo(out);
      rows += batch.rowCount();
      batch = RowBatch.empty(columns);
    }

    @Override
    public TaskResult finish() {
      io(
          () -> {
            flushBatch();
            out.writeBoolean(false);
            out.close();
          });
      return spooled
          ? new TaskResult.Spooled(file, rows)
          : new TaskResult.Inline(memory.toByteArray(), rows);
    }

    @Override
    public void close() {
      io(out::close);
    }

    private void io(IORunnable action) {
      try {
        action.run();
      } catch (IOException e) {
        throw SkepException.couldNot("write results to " + file, e);
      }
    }
  }
}
