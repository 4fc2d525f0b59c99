package dev.skep.exec.mr.plan;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something that a statement must do once. Each instance is equal only to itself. */
public abstract sealed class Work permits Stage, HashTableBuild, SubqueryRun {
  private final Set<Work> needs;

  Work(Stream<? extends Work> needs) {
    this.needs =
        Collections.unmodifiableSet(
            needs.collect(Collectors.<Work, Set<Work>>toCollection(LinkedHashSet::new)));
  }

  /** What must be done before this. */
  public final Set<Work> needs() {
    return needs;
  }
}
