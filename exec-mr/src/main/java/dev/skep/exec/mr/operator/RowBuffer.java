package dev.skep.exec.mr.operator;

import static java.util.Objects.requireNonNull;

import dev.skep.api.error.SkepException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Rows that can be read many times. Those that do not fit in memory go to a local file. */
final class RowBuffer {
  /** About what the JVM adds to the bytes of a row that is held as an object. */
  static final int ROW_OVERHEAD = 64;

  private static final int FILE_BUFFER_BYTES = 1 << 16;

  private final Task task;
  private final List<UnsafeRow> held = new ArrayList<>();
  private final SpillableMemory memory;
  private int size;
  private @Nullable Overflow overflow;

  RowBuffer(Task task) {
    this.task = task;
    this.memory = task.spillableMemory("the rows of one key");
    task.onClose(this::clear);
  }

  int size() {
    return size;
  }

  void add(UnsafeRow row) {
    size = Math.incrementExact(size);
    if (!memory.isFull()) {
      held.add(row.copy());
      memory.add((long) row.getSizeInBytes() + ROW_OVERHEAD);
      return;
    }
    try {
      if (overflow == null) {
        overflow = new Overflow(task.spillFile(), row.numFields());
      }
      overflow.write(row);
      task.count(Statistic.ROWS_SPILLED);
    } catch (IOException e) {
      throw SkepException.couldNot("spill rows to local disk", e);
    }
  }

  Rows rows() {
    return Rows.of(iterator(0));
  }

  /** The rows from a position on. They stay valid, and several iterators may be open at once. */
  Iterator<UnsafeRow> iterator(int start) {
    return new Iterator<>() {
      private int position = start;
      private @Nullable DataInputStream spilled;

      @Override
      public boolean hasNext() {
        return position < size;
      }

      @Override
      public UnsafeRow next() {
        task.tick();
        int index = position++;
        if (index < held.size()) {
          return held.get(index);
        }
        Overflow file = requireNonNull(overflow);
        try {
          if (spilled == null) {
            spilled = file.openAt(index - held.size());
          }
          return file.read(spilled);
        } catch (IOException e) {
          throw SkepException.couldNot("read spilled rows", e);
        }
      }
    };
  }

  void clear() {
    held.clear();
    memory.clear();
    size = 0;
    if (overflow != null) {
      IOUtils.closeStream(overflow.channel);
      overflow = null;
    }
  }

  /** Rows in a file that goes when it is closed, each after its length. */
  private static final class Overflow {
    private final FileChannel channel;
    private final DataOutputStream out;
    private final int width;

    Overflow(Path file, int width) throws IOException {
      this.channel =
          FileChannel.open(
              file,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      this.out =
          new DataOutputStream(
              new BufferedOutputStream(Channels.newOutputStream(channel), FILE_BUFFER_BYTES));
      this.width = width;
    }

    void write(UnsafeRow row) throws IOException {
      out.writeInt(row.getSizeInBytes());
      out.write(row.getBytes());
    }

    DataInputStream openAt(int row) throws IOException {
      out.flush();
      InputStream ownPosition =
          new InputStream() {
            private long position;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
              int count = channel.read(ByteBuffer.wrap(bytes, offset, length), position);
              position += Math.max(0, count);
              return count;
            }

            @Override
            public int read() throws IOException {
              byte[] one = new byte[1];
              return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }
          };
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(ownPosition, FILE_BUFFER_BYTES));
      for (int skipped = 0; skipped < row; skipped++) {
        in.skipNBytes(in.readInt());
      }
      return in;
    }

    UnsafeRow read(DataInputStream in) throws IOException {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      UnsafeRow row = new UnsafeRow(width);
      row.pointTo(bytes, bytes.length);
      return row;
    }
  }
}
