package dev.skep.exec.mr.operator;

import dev.skep.api.memory.Reservation;
import dev.skep.compiler.join.BucketJoin;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;

/** Joins the rows of one group of buckets. */
public sealed interface BucketJoiner extends Serializable {
  /** A merge is given each file's rows apart; a hash join takes them in any parts. */
  Rows join(List<Rows> streamed, List<Rows> held, Task task);

  /** Holds one side in a hash table of at most so many bytes. */
  record Hashed(List<Expression> streamedKeys, List<Expression> heldKeys, JoinRule rule, int memory)
      implements BucketJoiner {
    @Override
    public Rows join(List<Rows> streamed, List<Rows> held, Task task) {
      Reservation reservation = task.reserve("a bucket join");
      HashTable table =
          HashTable.build(
                  inTurn(held), rule.heldWidth(), task.projection(heldKeys), memory, reservation)
              .orElseThrow(() -> BucketJoin.refuted(BucketJoin.TOO_LARGE));
      HashTable.Lookup lookup = table.new Lookup();
      UnsafeProjection keyOf = task.projection(streamedKeys);
      return new JoinProbe(rule, inTurn(streamed), row -> lookup.of(keyOf.apply(row)), task)
          .followedBy(
              () -> {
                reservation.close();
                return Rows.NONE;
              });
    }

    private static Rows inTurn(List<Rows> parts) {
      Iterator<Rows> remaining = parts.iterator();
      return Rows.concatenated(() -> remaining.hasNext() ? remaining.next() : null);
    }
  }

  /** Walks both sides in order, holding the rows of one key. */
  record Merged(List<SortOrder> streamedOrder, List<SortOrder> heldOrder, JoinRule rule)
      implements BucketJoiner {
    @Override
    public Rows join(List<Rows> streamed, List<Rows> held, Task task) {
      SortedFiles rows = new SortedFiles(streamed, streamedOrder, task);
      SortedFiles.Cursor others =
          new SortedFiles(held, heldOrder, task).new Cursor(new RowBuffer(task));
      return new JoinProbe(rule, rows, row -> others.rowsWith(rows.key()), task)
          .followedBy(others::finish);
    }
  }
}
