package dev.skep.worker.wire;

import java.io.IOException;
import java.net.Socket;
import java.util.Optional;

/** What a {@link RemoteBackend} needs of the worker process that it calls. */
public interface WorkerEndpoint {
  /** Connects, and presents the secret. */
  Socket connect() throws IOException;

  /** Keeps the worker from ending for being idle, until the returned action is run. */
  Runnable lease();

  /**
   * Notes that one lease is held only by a statement that cannot be stopped, until the returned
   * action is run. A worker that has no other leases is ended.
   */
  Runnable markStuck();

  /** Says why the worker is ending, if a statement's failure may be only a sign of that. */
  Optional<String> findDeeperCause();

  /** Says why a connection broke. It may wait a moment for the process to end. */
  String explainLoss(IOException cause);
}
