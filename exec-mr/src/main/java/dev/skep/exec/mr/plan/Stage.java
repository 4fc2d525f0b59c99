package dev.skep.exec.mr.plan;

import dev.skep.compiler.engine.TaskOutput;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Branches that one job can run into one output: a single shuffle, or any number without one. */
public final class Stage extends Work {
  private final List<Branch> branches;
  private final Placement placement;
  private final @Nullable TaskOutput output;

  /** Where a stage runs. */
  public enum Placement {
    /** In a job with as many tasks as its input calls for. */
    JOB,
    /** In a job with one map task. */
    ONE_TASK,
    /** In the server, as the input is small. */
    SERVER
  }

  Stage(List<Branch> branches, Placement placement, @Nullable TaskOutput output) {
    super(branches.stream().flatMap(branch -> branch.needs().stream()));
    this.branches = branches;
    this.placement = placement;
    this.output = output;
  }

  public List<Branch> branches() {
    return branches;
  }

  public Placement placement() {
    return placement;
  }

  /** Empty if the rows are for the statement's later work. */
  public Optional<TaskOutput> output() {
    return Optional.ofNullable(output);
  }

  public Optional<Origin.Shuffle> shuffle() {
    return branches.get(0).origin() instanceof Origin.Shuffle shuffle
        ? Optional.of(shuffle)
        : Optional.empty();
  }

  /** The branches that map tasks run. */
  public List<Branch> mapBranches() {
    return shuffle()
        .map(shuffle -> shuffle.sides().stream().flatMap(side -> side.branches().stream()).toList())
        .orElse(branches);
  }
}
