package dev.skep.exec.mr.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Makes a map join's hash table, once for all the tasks that probe it. */
public final class HashTableBuild extends Work {
  private final String name;
  private final Dataset rows;
  private final List<Expression> keys;
  private final String description;

  HashTableBuild(
      String name, Dataset rows, List<Expression> keys, String description, Set<Work> subqueries) {
    super(Stream.concat(rows.stages().stream(), subqueries.stream()));
    this.name = name;
    this.rows = rows;
    this.keys = keys;
    this.description = description;
  }

  /** What the map joins that probe it call it. */
  public String name() {
    return name;
  }

  public Dataset rows() {
    return rows;
  }

  public List<Expression> keys() {
    return keys;
  }

  /** The tables that its rows come from. */
  public String description() {
    return description;
  }
}
