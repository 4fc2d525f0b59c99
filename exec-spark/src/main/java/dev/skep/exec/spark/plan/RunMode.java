package dev.skep.exec.spark.plan;

import dev.skep.compiler.engine.Mode;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.internal.SQLConf;

/** How a statement's plans are carried out. Every mode gives the same rows. */
public enum RunMode {
  /**
   * One task, interpreted, on the statement's own thread, so that it waits for no other's tasks.
   */
  IN_PLACE(Mode.Kind.ONE_TASK),
  /** One task of generated code. */
  ONE_TASK(Mode.Kind.ONE_TASK),
  /** Spark's shuffles and adaptive execution. */
  DISTRIBUTED(Mode.Kind.DISTRIBUTED),
  /** The same, with Comet's operators in place of those that it can run. */
  NATIVE(Mode.Kind.NATIVE),
  /**
   * Distributed, with only those of Spark's operators that spill or stream. It is slower, so it is
   * taken only after another mode has run short of memory.
   */
  SPILLING(Mode.Kind.DISTRIBUTED);

  /** The settings of a session that generates no code. */
  static final Map<String, String> INTERPRETING =
      Map.of(
          SQLConf.WHOLESTAGE_CODEGEN_ENABLED().key(),
          "false",
          SQLConf.CODEGEN_FACTORY_MODE().key(),
          "NO_CODEGEN");

  private static final String KEY = "spark.skep.mode";

  final Mode.Kind kind;

  RunMode(Mode.Kind kind) {
    this.kind = kind;
  }

  /** The mode of the session in which the calling thread plans. */
  static RunMode current() {
    return valueOf(SQLConf.get().getConfString(KEY, DISTRIBUTED.name()));
  }

  boolean isSingleTask() {
    return kind == Mode.Kind.ONE_TASK;
  }

  /** Whether the driver collects the rows of a small LIMIT, rather than a task writing them. */
  public boolean gathersSmallLimits() {
    return this != IN_PLACE && this != SPILLING;
  }

  Map<String, String> sessionSettings() {
    Map<String, String> values = new HashMap<>();
    values.put(KEY, name());
    if (isSingleTask()) {
      values.put(SQLConf.ADAPTIVE_EXECUTION_ENABLED().key(), "false");
      // A union would be planned to line up its inputs' partitions, which no longer exist.
      values.put(SQLConf.UNION_OUTPUT_PARTITIONING().key(), "false");
    }
    if (this == IN_PLACE) {
      values.putAll(INTERPRETING);
      values.put(
          SQLConf.OBJECT_AGG_SORT_BASED_FALLBACK_THRESHOLD().key(),
          String.valueOf(SmallQueries.INTERPRETED_ROWS));
    }
    if (this == SPILLING) {
      values.put(SQLConf.WHOLESTAGE_CODEGEN_ENABLED().key(), "false");
      values.put(SQLConf.USE_OBJECT_HASH_AGG().key(), "false");
    }
    return values;
  }
}
