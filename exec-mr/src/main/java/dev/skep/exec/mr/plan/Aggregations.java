package dev.skep.exec.mr.plan;

import dev.skep.exec.mr.operator.AggregatePhase;
import dev.skep.exec.mr.operator.HashAggregate;
import dev.skep.exec.mr.operator.Operator;
import dev.skep.exec.mr.operator.SortedAggregate;
import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateMode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Expand;

/**
 * Lowers GROUP BY to one job. Map tasks aggregate by hash, and reducers finish sorted groups. For
 * DISTINCT, rows are partitioned by the group's key but also sorted by the distinct values.
 */
record Aggregations(Lowering lowering) {
  /** The column by which the optimiser tells apart the rows of several DISTINCT functions. */
  private static final String DISTINCT_GROUP_ID = "gid";

  Flow lower(Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate);
    Flow input =
        severalDistinct(aggregate, grouping).orElseGet(() -> lowering.lower(aggregate.child()));
    return aggregate(input, grouping, grouping.expressions());
  }

  /**
   * The optimiser makes two aggregates of one with several DISTINCT functions. Partitioning the
   * inner by the outer's key lets both finish in the same reducer.
   */
  private Optional<Flow> severalDistinct(Aggregate outer, Grouping grouping) {
    if (isSkewed()
        || !grouping.distinct().isEmpty()
        || !(outer.child() instanceof Aggregate inner)
        || !(inner.child() instanceof Expand)) {
      return Optional.empty();
    }
    Grouping values = Grouping.of(inner);
    boolean rewritten =
        values.keyNames().stream().anyMatch(key -> key.name().equals(DISTINCT_GROUP_ID));
    return rewritten
            && values.distinct().isEmpty()
            && values.expressions().containsAll(grouping.expressions())
        ? Optional.of(aggregate(lowering.lower(inner.child()), values, grouping.expressions()))
        : Optional.empty();
  }

  private boolean isSkewed() {
    return lowering.planner().settings().get(PlanSettings.SKEWED_GROUPS);
  }

  /** The partition is some or all of the grouping expressions; the result is clustered by it. */
  private Flow aggregate(Flow input, Grouping grouping, List<Expression> partition) {
    List<Attribute> keys = grouping.keyColumns();
    List<Expression> partitionKeys =
        partition.stream()
            .<Expression>map(key -> keys.get(grouping.expressions().indexOf(key)))
            .toList();
    Flow rows = input.project(grouping.inputs());
    Flow buffers;
    if (grouping.distinct().isEmpty()
        && input.clustering().keyLike(grouping.expressions()).isPresent()) {
      buffers = pass(SortedAggregate::new, rows, keys, List.of(), grouping.plain());
    } else if (isSkewed() && !grouping.finestKeyColumns().isEmpty()) {
      List<Expression> spread =
          grouping.distinct().isEmpty()
              ? List.of(new MonotonicallyIncreasingID())
              : List.copyOf(grouping.finestKeyColumns());
      Flow partial = reduced(rows, grouping, spread, grouping.finestKeyColumns());
      Flow merged = pass(SortedAggregate::new, partial, keys, grouping.functions(), List.of());
      buffers = Shuffles.cluster(merged, partitionKeys, List.of(), Origin.Purpose.GROUPING);
    } else {
      buffers =
          reduced(
              rows,
              grouping,
              partitionKeys,
              Stream.concat(partitionKeys.stream(), grouping.finestKeyColumns().stream())
                  .distinct()
                  .toList());
    }
    return finish(buffers, grouping).clustered(Clustering.by(partition, List.of()));
  }

  /** Shuffles, and gives buffers of all the functions, with those of equal keys adjacent. */
  private Flow reduced(
      Flow rows, Grouping grouping, List<Expression> partition, List<? extends Expression> order) {
    UnaryOperator<Flow> shuffle =
        compact ->
            Shuffles.shuffle(
                compact,
                partition,
                Shuffles.ascending(order),
                Shuffles.reducersFor(partition),
                Origin.Purpose.GROUPING);
    List<Attribute> finest = grouping.finestKeyColumns();
    List<AggregateExpression> plain = grouping.plain();
    Flow buffers;
    if (lowering.planner().settings().get(PlanSettings.MAP_AGGREGATION)) {
      buffers = shuffle.apply(pass(HashAggregate::new, rows, finest, List.of(), plain));
      if (!grouping.distinct().isEmpty()) {
        buffers = pass(SortedAggregate::new, buffers, finest, plain, List.of());
      }
    } else {
      Flow raw =
          shuffle.apply(rows.compact(grouping.inputs().stream().map(Flow::attribute).toList()));
      buffers = pass(SortedAggregate::new, raw, finest, List.of(), plain);
    }
    return grouping.distinct().isEmpty()
        ? buffers
        : pass(SortedAggregate::new, buffers, grouping.keyColumns(), plain, grouping.distinct());
  }

  /** A pass that gives buffers. It merges those that end its input rows, and updates the others. */
  private static Flow pass(
      Function<AggregatePhase, Operator> operator,
      Flow input,
      List<Attribute> keys,
      List<AggregateExpression> merged,
      List<AggregateExpression> updated) {
    List<AggregateExpression> functions =
        Stream.concat(inMode(merged, PartialMerge$.MODULE$), inMode(updated, Partial$.MODULE$))
            .toList();
    AggregatePhase phase =
        new AggregatePhase(input.columns(), keys, functions, bufferOffset(input, merged), keys);
    return input.then(
        operator.apply(phase), Stream.concat(keys.stream(), buffers(functions)).toList());
  }

  private static Flow finish(Flow input, Grouping grouping) {
    List<AggregateExpression> functions = inMode(grouping.functions(), Final$.MODULE$).toList();
    List<Attribute> values = functions.stream().map(AggregateExpression::resultAttribute).toList();
    AggregatePhase phase =
        new AggregatePhase(
            input.columns(),
            grouping.keyColumns(),
            functions,
            bufferOffset(input, functions),
            Stream.concat(grouping.keyColumns().stream(), values.stream()).toList());
    return input
        .then(
            new SortedAggregate(phase),
            Stream.concat(grouping.keyNames().stream(), values.stream()).toList())
        .project(grouping.results());
  }

  private static int bufferOffset(Flow input, List<AggregateExpression> merged) {
    return input.columns().size() - (int) buffers(merged).count();
  }

  private static Stream<Attribute> buffers(List<AggregateExpression> functions) {
    return functions.stream()
        .flatMap(
            call ->
                Scala.<Attribute>list(call.aggregateFunction().inputAggBufferAttributes())
                    .stream());
  }

  /** A FILTER applies only where values are read. */
  private static Stream<AggregateExpression> inMode(
      List<AggregateExpression> functions, AggregateMode mode) {
    return functions.stream()
        .map(
            call ->
                new AggregateExpression(
                    call.aggregateFunction(),
                    mode,
                    false,
                    mode.equals(Partial$.MODULE$) ? call.filter() : Scala.none(),
                    call.resultId()));
  }
}
