package dev.skep.exec.spark;

import dev.skep.api.runtime.CurrentStatement;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.comet.CometBroadcastExchangeExec$;
import org.apache.spark.sql.execution.SubqueryBroadcastExec$;
import org.apache.spark.sql.execution.SubqueryExec$;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec$;
import scala.concurrent.impl.ExecutionContextImpl;

/**
 * Spark's pools of threads that each plan, wait for and finish one broadcast, subquery or shuffle.
 * Some have only 16 threads for the whole JVM, so one user's long statements would fill them, and
 * another's small join could not even submit its job.
 */
final class HelperPools {
  private static final AtomicBoolean BOUND = new AtomicBoolean();

  private HelperPools() {}

  /**
   * Gives each piece of work a thread of its own, which is bound to the statement that submits it.
   * The statement queue already limits how many there can be.
   */
  static void bindToStatements() {
    // The pools outlive a context that is replaced.
    if (BOUND.getAndSet(true)) {
      return;
    }
    for (Object context :
        List.of(
            BroadcastExchangeExec$.MODULE$.executionContext(),
            CometBroadcastExchangeExec$.MODULE$.executionContext(),
            ShuffleExchangeExec$.MODULE$.executionContext(),
            SubqueryExec$.MODULE$.executionContext(),
            SubqueryBroadcastExec$.MODULE$.executionContext())) {
      ThreadPoolExecutor pool = (ThreadPoolExecutor) ((ExecutionContextImpl) context).executor();
      ThreadFactory threads = pool.getThreadFactory();
      // Below its core size a pool makes a thread for each task, on the thread that submits it.
      pool.setThreadFactory(work -> threads.newThread(CurrentStatement.carriedInto(work)));
      pool.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
      pool.setMaximumPoolSize(Short.MAX_VALUE);
      pool.setCorePoolSize(Short.MAX_VALUE);
    }
  }
}
