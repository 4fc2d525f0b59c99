package dev.skep.exec.mr.task;

import dev.skep.exec.mr.operator.KeyBytes;
import dev.skep.exec.mr.operator.KeyEncoder;
import dev.skep.exec.mr.operator.Task;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;

/**
 * A shuffled row's key, which Hadoop sorts as plain bytes: the shuffle's number, the sort key, the
 * side of the join (the streamed one last), then the map task and the row's place in it. The last
 * two make the sort stable, so that a query gives the same order each time.
 */
public final class ShuffleKey extends BytesWritable {
  private static final int AFTER_SORT_KEY = 1 + 2 * Integer.BYTES;

  /** Only the map task needs it, so it is not written. */
  private int partitionHash;

  /** Sends a key to the reducer for its partition. */
  public static final class ByPartition extends Partitioner<ShuffleKey, RowBytes> {
    @Override
    public int getPartition(ShuffleKey key, RowBytes row, int reducers) {
      return Math.floorMod(key.partitionHash, reducers);
    }
  }

  /** Makes the keys for one target of a map task. */
  static final class Maker {
    private final Program.ToShuffle target;
    private final int task;
    private final UnsafeProjection partitionOf;
    private final KeyEncoder encoder;
    private final KeyBytes bytes = new KeyBytes();
    private final ShuffleKey key = new ShuffleKey();

    Maker(Program.ToShuffle target, Task task) {
      this.target = target;
      this.task = task.number();
      this.partitionOf = task.projection(target.partition());
      this.encoder = new KeyEncoder(target.order(), task);
    }

    ShuffleKey of(InternalRow row, int place) {
      bytes.clear();
      bytes.addByte(target.shuffle());
      encoder.append(row, bytes);
      bytes.addByte(Program.MAX_TAGS - target.side());
      bytes.addSigned(task, Integer.BYTES);
      bytes.addSigned(place, Integer.BYTES);
      key.set(bytes.array(), 0, bytes.length());
      key.partitionHash = partitionOf.apply(row).hashCode();
      return key;
    }
  }

  int shuffle() {
    return getBytes()[0];
  }

  int side() {
    return Program.MAX_TAGS - getBytes()[groupLength()];
  }

  boolean isInGroupOf(ShuffleKey other) {
    return Arrays.equals(getBytes(), 0, groupLength(), other.getBytes(), 0, other.groupLength());
  }

  private int groupLength() {
    return getLength() - AFTER_SORT_KEY;
  }
}
