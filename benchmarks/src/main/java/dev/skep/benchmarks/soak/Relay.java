package dev.skep.benchmarks.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Carries one connection to the server, and can break it as a client's crash would. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener;
  private final Socket upstream;

  Relay(InetSocketAddress server) throws IOException {
    listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    upstream = new Socket(server.getAddress(), server.getPort());
    inBackground(
        () -> {
          try (Socket client = listener.accept()) {
            inBackground(() -> copy(client, upstream));
            return copy(upstream, client);
          }
        });
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  private static long copy(Socket from, Socket to) throws IOException {
    to.setTcpNoDelay(true);
    return from.getInputStream().transferTo(to.getOutputStream());
  }

  /** Nobody asks for the result, because a broken socket is how this work is meant to end. */
  private static void inBackground(Callable<Long> work) {
    Thread thread = new Thread(new FutureTask<>(work), "relay");
    thread.setDaemon(true);
    thread.start();
  }

  /** Breaks the connection, so that the server sees it end with its session still open. */
  @Override
  public void close() {
    try (listener) {
      upstream.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
