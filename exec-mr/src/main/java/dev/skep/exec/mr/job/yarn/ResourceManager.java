package dev.skep.exec.mr.job.yarn;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Calls to a cluster, each bounded in time. Hadoop retries an absent server for many minutes, so
 * the calls are made on a thread that does nothing else and can be interrupted.
 */
final class ResourceManager implements AutoCloseable {
  private static final long STOP_CHECK_MILLIS = 100;

  private final YarnClient client = YarnClient.createYarnClient();
  private final ExecutorService caller =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("YARN client").setDaemon(true).build());
  private final String address;
  private final Duration timeout;
  private final Runnable throwIfStopped;

  ResourceManager(Configuration job, Duration timeout, Runnable throwIfStopped) {
    this.timeout = timeout;
    this.throwIfStopped = throwIfStopped;
    this.address =
        HAUtil.isHAEnabled(job)
            ? HAUtil.getRMHAIds(job).stream()
                .map(id -> address(job, "." + id))
                .collect(Collectors.joining(" or "))
            : address(job, "");
    client.init(job);
    client.start();
  }

  private static String address(Configuration job, String suffix) {
    return job.get(
        YarnConfiguration.RM_ADDRESS + suffix, job.get(YarnConfiguration.RM_HOSTNAME + suffix));
  }

  void requireReachable() throws IOException, InterruptedException {
    call(client::getYarnClusterMetrics);
  }

  ApplicationReport report(ApplicationId application) throws IOException, InterruptedException {
    return call(() -> client.getApplicationReport(application));
  }

  /**
   * Returns when the application has ended. It is the one call that a stopped statement still waits
   * for.
   */
  void kill(ApplicationId application) throws IOException, InterruptedException {
    call(
        () -> {
          client.killApplication(application, "Its statement was cancelled or failed");
          return application;
        },
        () -> {});
  }

  /**
   * Makes a call that may go to the resource manager. It gives up when the statement is stopped.
   */
  <T> T call(Callable<T> request) throws IOException, InterruptedException {
    return call(request, throwIfStopped);
  }

  private <T> T call(Callable<T> request, Runnable check) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    Future<T> answer = caller.submit(request);
    try {
      while (true) {
        try {
          return answer.get(STOP_CHECK_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
          check.run();
          if (System.nanoTime() - deadline > 0) {
            throw new Unreachable(
                "it has not answered for "
                    + timeout.toSeconds()
                    + " s ("
                    + YarnSettings.TIMEOUT.key()
                    + ")",
                notYet);
          }
        }
      }
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (cause instanceof SocketException || cause instanceof UnknownHostException) {
        throw new Unreachable(String.valueOf(cause.getMessage()), cause);
      }
      throw new IOException(cause.getMessage(), cause);
    } finally {
      answer.cancel(true);
    }
  }

  /** The resource manager is down, or is not where the settings say. */
  final class Unreachable extends IOException {
    private static final long serialVersionUID = 1;

    Unreachable(String reason, Throwable cause) {
      super("the YARN resource manager at " + address + " cannot be reached: " + reason, cause);
    }
  }

  @Override
  public void close() {
    caller.shutdownNow();
    client.stop();
  }
}
