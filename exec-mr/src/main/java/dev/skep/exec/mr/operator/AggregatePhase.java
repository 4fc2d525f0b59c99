package dev.skep.exec.mr.operator;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/**
 * One pass of an aggregation. The modes of its functions say whether it reads values or buffers,
 * and whether it gives buffers or results.
 *
 * @param bufferOffset where the buffers to merge begin in an input row
 * @param results computed from the keys and the functions' results, by a final pass
 */
public record AggregatePhase(
    List<Attribute> input,
    List<Attribute> keys,
    List<AggregateExpression> functions,
    int bufferOffset,
    List<? extends Expression> results)
    implements Serializable {}
