package dev.skep.api.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The values of one column of a batch, unboxed. It is filled by appending and then only read.
 *
 * <p>Each row has one slot, which holds the number itself or, for variable-width encodings, the
 * offset at which the row's bytes end.
 */
public final class ColumnValues {
  private static final int INITIAL_ROWS = 16;

  private final Encoding encoding;
  private final BitSet nulls;
  private long[] slots;
  private byte[] bytes;
  private int size;

  public ColumnValues(Encoding encoding) {
    this(encoding, new BitSet(), new long[INITIAL_ROWS], new byte[0], 0);
  }

  private ColumnValues(Encoding encoding, BitSet nulls, long[] slots, byte[] bytes, int size) {
    this.encoding = encoding;
    this.nulls = nulls;
    this.slots = slots;
    this.bytes = bytes;
    this.size = size;
  }

  public Encoding encoding() {
    return encoding;
  }

  public int size() {
    return size;
  }

  public long sizeInBytes() {
    return (long) size * Long.BYTES + usedBytes();
  }

  public boolean isNull(int row) {
    return nulls.get(row);
  }

  /**
   * One bit a row, low bit first, set where the row is null; always {@code ceil(size / 8)} bytes.
   */
  public byte[] nullBitmap() {
    return Arrays.copyOf(nulls.toByteArray(), (size + Byte.SIZE - 1) / Byte.SIZE);
  }

  public boolean getBoolean(int row) {
    return slots[row] != 0;
  }

  /** The value of a BYTE, SHORT, INT or LONG column. */
  public long getLong(int row) {
    return slots[row];
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(slots[row]);
  }

  /** A view of the row's bytes, backed by an array and not to be changed. It is empty for null. */
  public ByteBuffer getBytes(int row) {
    int start = startOf(row);
    return ByteBuffer.wrap(bytes, start, (int) slots[row] - start);
  }

  /** Puts every value as Thrift's binary protocol has it, in at most {@link #sizeInBytes} bytes. */
  public void putValues(ByteBuffer out) {
    switch (encoding) {
      case BOOLEAN, BYTE -> {
        for (int row = 0; row < size; row++) {
          out.put((byte) slots[row]);
        }
      }
      case SHORT -> {
        for (int row = 0; row < size; row++) {
          out.putShort((short) slots[row]);
        }
      }
      case INT -> {
        for (int row = 0; row < size; row++) {
          out.putInt((int) slots[row]);
        }
      }
      case LONG, DOUBLE -> {
        out.asLongBuffer().put(slots, 0, size);
        out.position(out.position() + size * Long.BYTES);
      }
      case TEXT, BINARY -> {
        for (int row = 0; row < size; row++) {
          int start = startOf(row);
          int length = (int) slots[row] - start;
          out.putInt(length).put(bytes, start, length);
        }
      }
    }
  }

  public String getText(int row) {
    int start = startOf(row);
    return new String(bytes, start, (int) slots[row] - start, UTF_8);
  }

  /** Makes room for this many more rows in one step. */
  public void reserve(int rows) {
    if (size + rows > slots.length) {
      slots = Arrays.copyOf(slots, Math.max(size + rows, size * 2));
    }
  }

  public void appendNull() {
    nulls.set(size);
    appendLong(usedBytes());
  }

  public void appendBoolean(boolean value) {
    appendLong(value ? 1 : 0);
  }

  public void appendLong(long value) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, Math.max(INITIAL_ROWS, size * 2));
    }
    slots[size++] = value;
  }

  public void appendDouble(double value) {
    appendLong(Double.doubleToRawLongBits(value));
  }

  public void appendText(String value) {
    appendBytes(value.getBytes(UTF_8));
  }

  public void appendBytes(byte[] value) {
    appendBytes(value, 0, value.length);
  }

  public void appendBytes(byte[] source, int offset, int length) {
    appendLong(copyIn(source, offset, length));
  }

  /** Copies bytes after those of the last row, and returns the offset at which they end. */
  private int copyIn(byte[] source, int offset, int length) {
    int start = usedBytes();
    int end = Math.addExact(start, length);
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length * 2));
    }
    System.arraycopy(source, offset, bytes, start, length);
    return end;
  }

  void appendRange(ColumnValues source, int from, int to) {
    int count = to - from;
    for (int row = source.nulls.nextSetBit(from);
        row >= 0 && row < to;
        row = source.nulls.nextSetBit(row + 1)) {
      nulls.set(size + row - from);
    }
    int shift = 0;
    if (encoding.hasVariableWidth()) {
      int start = source.startOf(from);
      shift = copyIn(source.bytes, start, source.startOf(to) - start) - source.startOf(to);
    }
    reserve(count);
    for (int row = 0; row < count; row++) {
      slots[size + row] = source.slots[from + row] + shift;
    }
    size += count;
  }

  /** How many bytes {@link #writeTo} writes. */
  long encodedSize() {
    int header = Short.BYTES + encoding.name().length() + 2 * Integer.BYTES;
    return header + (size + Byte.SIZE - 1) / Byte.SIZE + sizeInBytes();
  }

  void writeTo(DataOutput out) throws IOException {
    ByteBuffer slotBytes = ByteBuffer.allocate(size * Long.BYTES);
    slotBytes.asLongBuffer().put(slots, 0, size);
    out.writeUTF(encoding.name());
    out.writeInt(size);
    out.writeInt(usedBytes());
    out.write(nullBitmap());
    out.write(slotBytes.array());
    out.write(bytes, 0, usedBytes());
  }

  static ColumnValues readFrom(DataInput in, long batchBytes) throws IOException {
    Encoding encoding = Encoding.valueOf(in.readUTF());
    int size = in.readInt();
    int byteCount = in.readInt();
    if (size < 0 || byteCount < 0 || (long) size * Long.BYTES + byteCount > batchBytes) {
      throw new IOException("A column is larger than its batch");
    }
    BitSet nulls = BitSet.valueOf(read(in, (size + Byte.SIZE - 1) / Byte.SIZE));
    long[] slots = new long[size];
    ByteBuffer.wrap(read(in, size * Long.BYTES)).asLongBuffer().get(slots);
    return new ColumnValues(encoding, nulls, slots, read(in, byteCount), size);
  }

  private static byte[] read(DataInput in, int length) throws IOException {
    byte[] data = new byte[length];
    in.readFully(data);
    return data;
  }

  private int usedBytes() {
    return encoding.hasVariableWidth() ? startOf(size) : 0;
  }

  private int startOf(int row) {
    return row == 0 ? 0 : (int) slots[row - 1];
  }
}
