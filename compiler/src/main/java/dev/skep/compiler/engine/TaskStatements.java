package dev.skep.compiler.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.Usage;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.memory.MemoryLimits;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.runtime.StatementThread;
import dev.skep.api.settings.SparkResources;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.executor.TaskMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Binds each Spark task to its {@link CurrentStatement}, which a property of the job names. An
 * executor in another JVM knows no statements, so there each task gets a stand-in, which stops when
 * the task is killed.
 */
public final class TaskStatements implements SparkPlugin {
  private static final String PROPERTY = "skep.statement";
  private static final AtomicLong KEYS = new AtomicLong();
  private static final Cache<String, CurrentStatement> STATEMENTS =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  /** Names the calling thread's statement in the jobs that it starts. */
  public static void attach(SparkContext context) {
    CurrentStatement.find()
        .ifPresent(
            statement -> {
              String key = String.valueOf(KEYS.incrementAndGet());
              STATEMENTS.put(key, statement);
              context.setLocalProperty(PROPERTY, key);
            });
  }

  /** Binds the calling thread to the task's statement, until the task completes. */
  public static void bind(TaskContext task) {
    Optional<CurrentStatement> known = named(task::getLocalProperty);
    CurrentStatement statement = known.orElseGet(TaskStatements::standIn);
    StatementThread thread = statement.bind(task::killTaskIfInterrupted);
    TaskMetrics metrics = task.taskMetrics();
    Supplier<Usage> usage = () -> usageOf(metrics);
    statement.meter().add(usage);
    // Spark calls completion listeners in reverse order, so those that the task adds run bound.
    task.addTaskCompletionListener(
        ended -> {
          statement.meter().end(usage);
          thread.close();
        });
    // An executor elsewhere runs no more tasks than its container has cores.
    if (known.isPresent()) {
      thread.shareCores();
    }
  }

  /** Returns the statement that a job's properties name, if it runs in this JVM. */
  static Optional<CurrentStatement> named(Function<String, @Nullable String> properties) {
    return Optional.ofNullable(properties.apply(PROPERTY)).map(STATEMENTS::getIfPresent);
  }

  /**
   * What a task has read and held. Its CPU time is left out, since a bound thread counts its own.
   */
  public static Usage usageOf(TaskMetrics task) {
    return new Usage(
        task.inputMetrics().recordsRead(),
        task.inputMetrics().bytesRead(),
        0,
        0,
        task.peakExecutionMemory());
  }

  /** It has ended from the start, so that its memory goes back when its task completes. */
  private static CurrentStatement standIn() {
    CurrentStatement statement = new CurrentStatement(new Cancellation());
    statement.end();
    return statement;
  }

  @Override
  public @Nullable DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void init(PluginContext context, Map<String, String> extra) {
        if (!context.executorID().equals(SparkContext$.MODULE$.DRIVER_IDENTIFIER())) {
          MemoryLedger.ofJvm()
              .setLimits(MemoryLimits.ofContainer(SparkResources.EXECUTOR_MEMORY.key()));
        }
      }

      @Override
      public void onTaskStart() {
        bind(TaskContext.get());
        try {
          // Waiting here holds no memory yet, and a native task may reach no other checkpoint.
          CurrentStatement.checkpoint();
        } catch (SkepException | TaskKilledException stopped) {
          // Spark would only log it. The task meets the same at its next checkpoint.
        }
      }
    };
  }
}
