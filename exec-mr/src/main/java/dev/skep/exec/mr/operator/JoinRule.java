package dev.skep.exec.mr.operator;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * What a join makes of a streamed row and the held rows with its key. The streamed row's columns
 * always come first.
 *
 * @param condition what is left of the join's condition beside its keys, over both rows
 */
public record JoinRule(Kind kind, Expression condition, int heldWidth) implements Serializable {
  /** What is given for one streamed row. */
  public enum Kind {
    /** A pair for each match. */
    INNER,
    /** The same, or the row beside nulls. */
    OUTER,
    /** As {@link #OUTER}, but a second match is an error. */
    SINGLE,
    /** The row, if it has a match. */
    SEMI,
    /** The row, if it has none. */
    ANTI,
    /** The row, and whether it has a match. */
    EXISTENCE
  }
}
