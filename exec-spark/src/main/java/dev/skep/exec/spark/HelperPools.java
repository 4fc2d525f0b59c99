package dev.skep.exec.spark;

import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.comet.CometBroadcastExchangeExec$;
import org.apache.spark.sql.execution.SubqueryBroadcastExec$;
import org.apache.spark.sql.execution.SubqueryExec$;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec$;
import scala.concurrent.impl.ExecutionContextImpl;

/**
 * Spark's pools of threads that each wait for the job of one broadcast or subquery. They have 16 to
 * 128 threads for the whole JVM, so one user's long statements would fill them, and another's small
 * join could not even submit its job.
 */
final class HelperPools {
  private HelperPools() {}

  /** Takes the limits off. The statement queue already limits how many jobs there can be. */
  static void widen() {
    for (Object context :
        List.of(
            BroadcastExchangeExec$.MODULE$.executionContext(),
            CometBroadcastExchangeExec$.MODULE$.executionContext(),
            SubqueryExec$.MODULE$.executionContext(),
            SubqueryBroadcastExec$.MODULE$.executionContext())) {
      ThreadPoolExecutor pool = (ThreadPoolExecutor) ((ExecutionContextImpl) context).executor();
      // Below its core size a pool starts a thread for each task, so idle ones must end soon.
      pool.setKeepAliveTime(1, TimeUnit.SECONDS);
      pool.setMaximumPoolSize(Short.MAX_VALUE);
      pool.setCorePoolSize(Short.MAX_VALUE);
    }
  }
}
