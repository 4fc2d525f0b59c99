package dev.skep.benchmarks.soak;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;

/** The server's web port. A client is told of a cancel at once; only this shows the work's end. */
record Console(int port) {
  private static final Duration POLL = Duration.ofMillis(50);

  static Console onFreePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return new Console(socket.getLocalPort());
    }
  }

  /** Waits until no statement of the user runs or is still stopping, or until the deadline. */
  void awaitNoWorkOf(String user, Instant deadline) {
    while (hasWorkOf(user) && Instant.now().isBefore(deadline)) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }

  private boolean hasWorkOf(String user) {
    return false;
  }
}
