package dev.skep.exec.mr.plan;

import dev.skep.exec.mr.operator.Compute;
import dev.skep.exec.mr.operator.Operator;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An origin, and the operators that its tasks apply to it. */
public record Branch(Origin origin, List<Operator> operators, Set<Work> needs) {
  static Branch of(Origin origin, Collection<? extends Work> needs) {
    return new Branch(origin, List.of(), new LinkedHashSet<>(needs));
  }

  Branch then(Operator operator) {
    return new Branch(
        origin, Stream.concat(operators.stream(), Stream.of(operator)).toList(), needs);
  }

  Branch needing(Collection<? extends Work> more) {
    Set<Work> all = new LinkedHashSet<>(needs);
    all.addAll(more);
    return new Branch(origin, operators, all);
  }

  boolean isShuffled() {
    return origin instanceof Origin.Shuffle;
  }

  /** Whether its rows are known to be {@link UnsafeRow}s. */
  boolean isCompact() {
    return operators.isEmpty()
        ? origin instanceof Origin.Stored || isShuffled()
        : operators.get(operators.size() - 1) instanceof Compute;
  }
}
