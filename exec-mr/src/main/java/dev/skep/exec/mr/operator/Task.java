package dev.skep.exec.mr.operator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.GeneratedCode;
import dev.skep.compiler.engine.ReadCounter;
import dev.skep.compiler.function.user.FunctionScope;
import dev.skep.warehouse.format.interop.Scala;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** What the operators of one running task share. It owns whatever they open. */
public final class Task implements AutoCloseable {
  private static final int ROWS_BETWEEN_CHECKPOINTS = 64;
  private static final int ROWS_BETWEEN_HEARTBEATS = 1024;
  private static final int LARGEST_SHARE_OF_HEAP = 16;

  private final int number;
  private final long memory;
  private final Host host;
  private final Map<String, HashTable> hashTables = new HashMap<>();
  private final Deque<Runnable> cleanups = new ArrayDeque<>();
  private final long[] statistics = new long[Statistic.values().length];
  private final Map<Integer, AtomicLong> rowCounts = new HashMap<>();
  private final ReadCounter reads = new ReadCounter();
  private @Nullable KeyGroups groups;
  private int ticks;

  /** Where a task runs: in Hadoop, or in the server. */
  public interface Host {
    Configuration conf();

    /** Shows that the task is alive, and throws if it should stop. */
    void heartbeat();

    HashTable hashTable(String name);

    /** A name for a new file on local disk. */
    Path spillFile();

    /** Whether the task has a JVM of its own, which may be smaller than those of later tasks. */
    boolean isInContainer();
  }

  /** The memory is what each operator may hold, in bytes. The calling thread runs and closes it. */
  public Task(int number, long memory, Host host) {
    this.number = number;
    this.memory = Math.min(memory, Runtime.getRuntime().maxMemory() / LARGEST_SHARE_OF_HEAP);
    this.host = host;
    cleanups.push(reads::close);
    cleanups.push(FunctionScope.open()::close);
  }

  public int number() {
    return number;
  }

  public ReadCounter reads() {
    return reads;
  }

  public Configuration conf() {
    return host.conf();
  }

  /** Starts a reservation that ends with this task. */
  public Reservation reserve(String operator) {
    Reservation reservation = CurrentStatement.account().reserve(operator);
    onClose(reservation::close);
    return reservation;
  }

  boolean isInContainer() {
    return host.isInContainer();
  }

  SpillableMemory spillableMemory(String operator) {
    return new SpillableMemory(reserve(operator), memory);
  }

  /** Call for each row of any loop that may be long. */
  public void tick() {
    if (++ticks % ROWS_BETWEEN_CHECKPOINTS == 0) {
      CurrentStatement.checkpoint();
      if (ticks % ROWS_BETWEEN_HEARTBEATS == 0) {
        host.heartbeat();
      }
    }
  }

  public UnsafeProjection projection(List<? extends Expression> bound) {
    Seq<Expression> columns = Scala.seq(bound);
    UnsafeProjection projection =
        GeneratedCode.suits(bound)
            ? UnsafeProjection.create(columns)
            : InterpretedUnsafeProjection.createProjection(columns);
    projection.initialize(number);
    return projection;
  }

  public BasePredicate predicate(Expression bound) {
    BasePredicate predicate =
        GeneratedCode.suits(List.of(bound))
            ? Predicate.create(bound)
            : Predicate.createInterpreted(bound);
    predicate.initialize(number);
    return predicate;
  }

  /**
   * Whether every attempt at a task computes the same values. Spark's random functions do: their
   * seed is fixed in the plan, and varied only by the task's number. Code that is not Spark's, and
   * that does not call itself deterministic, may not.
   */
  static boolean repeats(Expression expression) {
    return Expressions.parts(expression)
        .noneMatch(part -> part instanceof UserDefinedExpression && !part.deterministic());
  }

  HashTable hashTable(String name) {
    return hashTables.computeIfAbsent(
        name,
        absent -> {
          HashTable table = host.hashTable(name);
          reserve("a map join").grow(table.bytes());
          return table;
        });
  }

  Path spillFile() {
    return host.spillFile();
  }

  /** Sets the shuffled rows that the operators which are opened next will join. */
  void reduce(KeyGroups shuffled) {
    groups = shuffled;
  }

  KeyGroups groups() {
    return requireNonNull(groups, "Only a reduce task has shuffled rows");
  }

  @SuppressWarnings("EnumOrdinal") // Counted for each row, so not in a map.
  void count(Statistic statistic) {
    statistics[statistic.ordinal()]++;
  }

  @SuppressWarnings("EnumOrdinal")
  public long total(Statistic statistic) {
    return statistics[statistic.ordinal()];
  }

  AtomicLong rowCounter(int number) {
    return rowCounts.computeIfAbsent(number, absent -> new AtomicLong());
  }

  /** The rows that each {@link RowCounter} has counted. */
  public Map<Integer, Long> rowCounts() {
    return rowCounts.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().get()));
  }

  public void onClose(Runnable cleanup) {
    cleanups.push(cleanup);
  }

  @Override
  public void close() {
    try {
      while (!cleanups.isEmpty()) {
        cleanups.pop().run();
      }
    } finally {
      // One that fails must not keep the others from running.
      if (!cleanups.isEmpty()) {
        close();
      }
    }
  }
}
