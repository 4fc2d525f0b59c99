package dev.skep.integration;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.spark.TaskContext;

/**
 * Holds a statement inside the server until the test lets it go. The test and the server's function
 * signal each other with files.
 */
public final class Gate implements AutoCloseable {
  /** Defines the function that {@link #whileCompiling} and {@link #whileRunning} call. */
  public static final String DEFINITION =
      "CREATE TEMPORARY FUNCTION gate AS '" + ServerSide.class.getName() + "'";

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path directory = Checkout.newDirectory("gate");

  /** An expression whose value is 1, and which cannot be compiled until the gate is open. */
  public String whileCompiling() {
    return "gate('" + directory + "', 'compile')";
  }

  /** An expression whose value is 1, and which cannot be evaluated until the gate is open. */
  public String whileRunning() {
    return "gate('" + directory + "', 'run')";
  }

  /** As {@link #whileRunning}, but only opening the gate ends the wait. */
  public String ignoringCancels() {
    return "gate('" + directory + "', 'stubborn')";
  }

  /** Whether a call of {@link #ignoringCancels} has returned. */
  public boolean hasBeenPassed() {
    return Files.exists(directory.resolve("passed"));
  }

  public boolean isReached() {
    return Files.exists(directory.resolve("reached"));
  }

  public void awaitArrival() {
    await().atMost(PATIENCE).until(this::isReached);
  }

  public void open() {
    signal(directory.resolve("open"));
  }

  @Override
  public void close() {
    open();
  }

  private static void signal(Path file) {
    try {
      Files.write(file, new byte[0]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The function that the server runs. */
  @UDFType(deterministic = false)
  public static final class ServerSide extends GenericUDF {
    private String directory;
    private boolean stubborn;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      directory = constant(arguments[0]);
      stubborn = constant(arguments[1]).equals("stubborn");
      if (constant(arguments[1]).equals("compile")) {
        pass();
      }
      return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      if (stubborn) {
        passStubbornly();
      } else {
        pass();
      }
      return 1;
    }

    private void passStubbornly() {
      signal(Path.of(directory, "reached"));
      while (!Files.exists(Path.of(directory, "open"))) {
        Thread.interrupted();
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
      signal(Path.of(directory, "passed"));
    }

    @Override
    public String getDisplayString(String[] arguments) {
      return "gate()";
    }

    private void pass() {
      Path open = Path.of(directory, "open");
      if (!Files.exists(open)) {
        signal(Path.of(directory, "reached"));
        // A task that Spark has been told to kill gives up, as a scan would at its next row.
        TaskContext task = TaskContext.get();
        await()
            .pollInSameThread()
            .dontCatchUncaughtExceptions()
            .atMost(PATIENCE)
            .until(() -> Files.exists(open) || (task != null && task.isInterrupted()));
      }
    }

    private static String constant(ObjectInspector argument) {
      return ((ConstantObjectInspector) argument).getWritableConstantValue().toString();
    }
  }
}
