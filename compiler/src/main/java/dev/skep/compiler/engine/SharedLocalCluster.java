package dev.skep.compiler.engine;

import java.util.ServiceLoader;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.local.LocalSchedulerBackend;
import org.apache.spark.util.Utils;

/**
 * A local Spark with the {@link SharedLocalScheduler}. Spark finds it with {@link ServiceLoader},
 * by a master that it does not know itself.
 */
public final class SharedLocalCluster implements ExternalClusterManager {
  /** Spark takes any master that starts with {@code local[} for one that runs in its own JVM. */
  private static final String PREFIX = "local[shared:";

  private static final String SECRET = "spark.authenticate.secret";

  /** Call just before the context starts. Its settings are put back as it does. */
  public static void useIfLocal(SparkConf conf) {
    if (Utils.isLocalMaster(conf)) {
      int cores = SparkContext$.MODULE$.numDriverCores(conf.get("spark.master"), conf);
      // Spark makes a secret by itself only for the masters that it knows.
      conf.setMaster(PREFIX + cores + "]").set(SECRET, Utils.createSecret(conf));
    }
  }

  private static int cores(String master) {
    return Integer.parseInt(master.substring(PREFIX.length(), master.length() - 1));
  }

  @Override
  public boolean canCreate(String master) {
    return master.startsWith(PREFIX);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext context, String master) {
    // Comet reads the number of cores from the master, and knows only Spark's own spelling.
    context.conf().setMaster("local[" + cores(master) + "]");
    // The settings become each job's properties, so Spark makes another secret and keeps it apart.
    context.conf().remove(SECRET);
    context.env().securityManager().initializeAuth();
    int coresPerTask = context.conf().getInt("spark.task.cpus", 1);
    int slots = Math.max(1, cores(master) / coresPerTask);
    LendingMemoryManager.install(context.env(), cores(master), SharedLocalScheduler.CROWD * slots);
    return new SharedLocalScheduler(context, slots);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext context, String master, TaskScheduler scheduler) {
    return new LocalSchedulerBackend(
        context.getConf(), (TaskSchedulerImpl) scheduler, cores(master));
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
