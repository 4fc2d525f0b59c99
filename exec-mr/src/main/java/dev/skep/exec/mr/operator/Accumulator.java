package dev.skep.exec.mr.operator;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.GeneratedCode;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedMutableProjection;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.execution.aggregate.AggregationIterator;
import org.apache.spark.sql.execution.aggregate.SortBasedAggregationIterator;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Spark's code for updating and finishing aggregate buffers, without its way of storing them. */
final class Accumulator {
  /** Never iterated. Java cannot extend the abstract class, which holds all that is used here. */
  private final AggregationIterator spark;

  private final Seq<DataType> bufferTypes;
  private final @Nullable UnsafeRow blank;

  Accumulator(AggregatePhase phase, Task task) {
    spark =
        new SortBasedAggregationIterator(
            task.number(),
            Plans.named(phase.keys()),
            seq(phase.input()),
            Scala.iterator(Collections.emptyIterator()),
            seq(phase.functions()),
            seq(phase.functions().stream().map(AggregateExpression::resultAttribute).toList()),
            phase.bufferOffset(),
            Plans.named(phase.results()),
            (expressions, input) -> {
              MutableProjection projection =
                  GeneratedCode.suits(list(expressions))
                      ? MutableProjection.create(expressions, input)
                      : new InterpretedMutableProjection(expressions, input);
              projection.initialize(task.number());
              return projection;
            },
            new SQLMetric("sum", 0));
    List<DataType> types =
        Arrays.stream(spark.aggregateFunctions())
            .flatMap(function -> list(function.aggBufferAttributes()).stream())
            .map(AttributeReference::dataType)
            .toList();
    bufferTypes = seq(types);
    blank =
        types.stream().allMatch(UnsafeRow::isMutable)
            ? UnsafeProjection.create(types.toArray(DataType[]::new))
                .apply(new GenericInternalRow(types.size()))
            : null;
  }

  UnsafeProjection keyOf() {
    return spark.groupingProjection();
  }

  /** An {@link UnsafeRow}, which never grows, wherever the functions allow one. */
  InternalRow newBuffer() {
    InternalRow buffer = blank == null ? new SpecificInternalRow(bufferTypes) : blank.copy();
    reset(buffer);
    return buffer;
  }

  void reset(InternalRow buffer) {
    spark.initializeBuffer(buffer);
  }

  boolean buffersGrow() {
    return blank == null;
  }

  void add(InternalRow buffer, InternalRow row) {
    spark.processRow().apply(buffer, row);
  }

  UnsafeRow finish(UnsafeRow key, InternalRow buffer) {
    return spark.generateOutput().apply(key, buffer);
  }
}
