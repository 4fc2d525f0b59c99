package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.process.ServerProcess;
import dev.skep.benchmarks.soak.Tally.Count;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Kills the workers of the soak's own server, and knows which failures that excuses. */
final class WorkerKiller {
  /** The server learns of a death a moment after it has happened. */
  private static final Duration NOTICE = Duration.ofSeconds(2);

  private final ServerProcess server;
  private final Tally tally;
  private final Map<Placement, Instant> lastKills = new ConcurrentHashMap<>();
  private Placement next = Placement.SPARK_WORKER;

  WorkerKiller(ServerProcess server, Tally tally) {
    this.server = server;
    this.tally = tally;
  }

  /** Sends SIGKILL to the Spark worker or to the tenant's, by turns. */
  void killNext() {
    for (ProcessHandle worker : server.workers()) {
      if (placementOf(worker) == next) {
        lastKills.put(next, Instant.now());
        worker.destroyForcibly();
        tally.count(Count.KILLED_WORKERS, next);
      }
    }
    next = next == Placement.SPARK_WORKER ? Placement.TENANT_WORKER : Placement.SPARK_WORKER;
  }

  /** A worker's command line names files in its folder, which lies in that of its tenant. */
  private static Placement placementOf(ProcessHandle worker) {
    return worker.info().commandLine().orElse("").contains("/tenants/" + Soak.TENANT + "/")
        ? Placement.TENANT_WORKER
        : Placement.SPARK_WORKER;
  }

  /**
   * Runs a user's work. A failure is a fault, unless the user's own worker was killed meanwhile and
   * the error blames a worker.
   */
  void attempt(Placement placement, Object what, Fault fault, Runnable work) {
    Instant start = Instant.now();
    try {
      work.run();
    } catch (StatementFailure e) {
      if (lastKills.getOrDefault(placement, Instant.MIN).plus(NOTICE).isAfter(start)
          && Failures.text(e).contains("worker")) {
        tally.count(Count.EXCUSED_FAILURES, placement);
      } else {
        tally.fault(fault, "%s at %s: %s".formatted(what, start, e.getMessage()));
      }
    }
  }
}
