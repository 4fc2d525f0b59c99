package dev.skep.compiler.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * A translated query.
 *
 * @param plan not yet analysed
 * @param names what an enclosing query or CTAS calls the columns
 * @param labels what a client sees, such as {@code t.a}
 */
public record Relation(LogicalPlan plan, List<String> names, List<String> labels) {
  Relation withPlan(LogicalPlan newPlan) {
    return new Relation(newPlan, names, labels);
  }

  /** The names with a suffix such as {@code _1} on each repeat. */
  public static List<String> distinct(List<String> names) {
    Set<String> taken = new HashSet<>(names);
    Set<String> seen = new HashSet<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String candidate = name;
      if (!seen.add(name)) {
        for (int suffix = 1; !taken.add(candidate); suffix++) {
          candidate = name + "_" + suffix;
        }
      }
      distinct.add(candidate);
    }
    return distinct;
  }
}
