package dev.skep.exec.mr.plan;

import static dev.skep.warehouse.format.interop.Scala.seq;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/**
 * What is known of where a flow's rows lie, which may spare a later operator its shuffle.
 *
 * @param keys lists of expressions, for each of which rows with equal values are adjacent and in
 *     one task. An empty list therefore means that there is one task.
 * @param within the order of the rows that share a key
 */
record Clustering(List<List<Expression>> keys, List<SortOrder> within) {
  static final Clustering UNKNOWN = new Clustering(List.of(), List.of());
  static final Clustering ONE_TASK = by(List.of(), List.of());

  static Clustering by(List<Expression> key, List<SortOrder> within) {
    return new Clustering(List.of(key), within);
  }

  boolean isOneTask() {
    return keys.contains(List.of());
  }

  /** The known key that has just these expressions, in any order. */
  Optional<List<Expression>> keyLike(List<Expression> wanted) {
    return keys.stream().filter(key -> canonical(key).equals(canonical(wanted))).findFirst();
  }

  boolean satisfies(List<Expression> key, List<SortOrder> order) {
    return keyLike(key).isPresent() && SortOrder.orderingSatisfies(seq(within), seq(order));
  }

  Clustering alsoBy(List<Expression> key) {
    return new Clustering(Stream.concat(keys.stream(), Stream.of(key)).toList(), within);
  }

  private static Set<Expression> canonical(List<Expression> key) {
    return key.stream().map(Expression::canonicalized).collect(toSet());
  }
}
