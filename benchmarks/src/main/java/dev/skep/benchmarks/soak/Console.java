package dev.skep.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;

/** The server's web port. A client is told of a cancel at once; only this shows the work's end. */
record Console(int port) {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(1);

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
    try {
      URLConnection request =
          URI.create("http://127.0.0.1:%d/api/statements".formatted(port))
              .toURL()
              .openConnection(Proxy.NO_PROXY);
      request.setReadTimeout((int) LONGEST_REQUEST.toMillis());
      // The console shows the user who logs in only their own statements. It takes any password.
      request.setRequestProperty(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString((user + ":soak").getBytes(UTF_8)));
      try (Reader json = new InputStreamReader(request.getInputStream(), UTF_8)) {
        return !JsonParser.parseReader(json).getAsJsonObject().getAsJsonArray("running").isEmpty();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
