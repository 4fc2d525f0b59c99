package dev.skep.exec.mr.operator;

import dev.skep.api.memory.Reservation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.jspecify.annotations.Nullable;

/**
 * A map join's small side. It is two flat arrays, so a task loads it without rebuilding anything.
 *
 * <p>An entry is four ints (the next entry with its key, the key's hash, the key's length and the
 * row's), the key and the row. Each slot of an open-addressed table holds a key's first entry.
 */
public final class HashTable implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int NEXT = 0;
  private static final int HASH = 4;
  private static final int KEY_LENGTH = 8;
  private static final int ROW_LENGTH = 12;
  private static final int HEADER = 16;

  /** No entry begins here, so it stands for none. */
  private static final int ABSENT = 0;

  /** At most this many slots are made for each row. */
  private static final int SLOTS_PER_ROW = 4;

  private final int width;
  private byte[] entries = new byte[1024];
  private int[] slots = {};
  private int end = Long.BYTES;

  private HashTable(int width) {
    this.width = width;
  }

  /**
   * Empty if the table would take more than the limit, or than the reservation is granted. Rows
   * with a null in their key match nothing and are left out.
   */
  public static Optional<HashTable> build(
      Rows rows, int width, UnsafeProjection keyOf, int limit, Reservation memory) {
    HashTable table = new HashTable(width);
    int count = 0;
    int last = ABSENT;
    for (InternalRow row = rows.next(); row != null; row = rows.next()) {
      UnsafeRow key = keyOf.apply(row);
      if (key.anyNull()) {
        continue;
      }
      UnsafeRow value = (UnsafeRow) row;
      count++;
      long end = (long) table.end + HEADER + key.getSizeInBytes() + value.getSizeInBytes();
      if (end + (long) count * SLOTS_PER_ROW * Integer.BYTES > limit) {
        return Optional.empty();
      }
      if (end > table.entries.length) {
        int capacity = (int) Math.min(limit, 2 * end);
        // The entries are copied once more when they are indexed, which needs as much again.
        if (!memory.tryGrowPastMinimum(2L * capacity - memory.bytes())) {
          return Optional.empty();
        }
        table.entries = Arrays.copyOf(table.entries, capacity);
      }
      last = table.append(key, value, last);
    }
    table.index(count, last);
    memory.resize(table.bytes());
    return Optional.of(table);
  }

  long bytes() {
    return entries.length + (long) Integer.BYTES * slots.length;
  }

  /** Until they are indexed, entries are linked to the one before them. */
  private int append(UnsafeRow key, UnsafeRow row, int previous) {
    int entry = end;
    set(entry + NEXT, previous);
    set(entry + HASH, key.hashCode());
    set(entry + KEY_LENGTH, key.getSizeInBytes());
    set(entry + ROW_LENGTH, row.getSizeInBytes());
    key.writeToMemory(entries, address(entry + HEADER));
    row.writeToMemory(entries, address(entry + HEADER + key.getSizeInBytes()));
    end += HEADER + key.getSizeInBytes() + row.getSizeInBytes();
    return entry;
  }

  /** Goes from the last entry to the first, so that each key's rows end up in their own order. */
  private void index(int count, int last) {
    entries = Arrays.copyOf(entries, end);
    slots = new int[Integer.highestOneBit(Math.max(1, count)) * SLOTS_PER_ROW];
    UnsafeRow key = new UnsafeRow(0);
    int entry = last;
    while (entry != ABSENT) {
      int previous = get(entry + NEXT);
      key.pointTo(entries, address(entry + HEADER), get(entry + KEY_LENGTH));
      int slot = slot(key);
      set(entry + NEXT, slots[slot]);
      slots[slot] = entry;
      entry = previous;
    }
  }

  /** The slot that holds the key, or the free one where it would be. */
  private int slot(UnsafeRow key) {
    int hash = key.hashCode();
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != ABSENT && !holds(slots[slot], hash, key)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holds(int entry, int hash, UnsafeRow key) {
    return get(entry + HASH) == hash
        && get(entry + KEY_LENGTH) == key.getSizeInBytes()
        && ByteArrayMethods.arrayEquals(
            entries,
            address(entry + HEADER),
            key.getBaseObject(),
            key.getBaseOffset(),
            key.getSizeInBytes());
  }

  private int get(int offset) {
    return Platform.getInt(entries, address(offset));
  }

  private void set(int offset, int value) {
    Platform.putInt(entries, address(offset), value);
  }

  private static long address(int offset) {
    return (long) Platform.BYTE_ARRAY_OFFSET + offset;
  }

  /** The rows with one key at a time. */
  final class Lookup implements Rows {
    private final UnsafeRow row = new UnsafeRow(width);
    private int entry = ABSENT;

    Rows of(UnsafeRow key) {
      entry = slots[slot(key)];
      return this;
    }

    @Override
    public @Nullable InternalRow next() {
      if (entry == ABSENT) {
        return null;
      }
      row.pointTo(
          entries, address(entry + HEADER + get(entry + KEY_LENGTH)), get(entry + ROW_LENGTH));
      entry = get(entry + NEXT);
      return row;
    }
  }
}
