package dev.skep.worker.wire;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.Usage;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gateway's end of one connection to a worker. One thread calls at a time. */
final class WorkerConnection implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerConnection.class);

  private static final Executor LISTENERS =
      Executors.newCachedThreadPool(Threads.named("worker-scan"));

  private final WorkerEndpoint worker;
  private final StatementMonitor monitor;
  private final Socket socket;
  private final WorkerChannel<Request, Reply> channel;
  private final Runnable release;
  private final AtomicReference<Usage> usage = new AtomicReference<>(Usage.NONE);
  private final CompletableFuture<Void> scan = new CompletableFuture<>();

  /**
   * The answers that arrive while a listener follows the scan. An empty one says that it has left.
   */
  private final BlockingQueue<Optional<Reply>> overheard = new LinkedBlockingQueue<>(2);

  private final AtomicReference<@Nullable Runnable> unmarkStuck = new AtomicReference<>();
  private boolean hasListener;
  private boolean committing;

  private WorkerConnection(WorkerEndpoint worker, StatementMonitor monitor, Socket socket)
      throws IOException {
    this.worker = worker;
    this.monitor = monitor;
    this.socket = socket;
    try {
      this.channel = new WorkerChannel<>(socket, Request.class, Reply.class);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    this.release = worker.lease();
    monitor.measured(usage::get);
  }

  static WorkerConnection open(WorkerEndpoint worker, StatementMonitor monitor) {
    try {
      WorkerConnection connection = new WorkerConnection(worker, monitor, worker.connect());
      monitor.cancellation().onCancel(connection::cancel);
      return connection;
    } catch (IOException e) {
      throw new WorkerGoneException(worker.explainLoss(e), e);
    }
  }

  /** Makes one call that no client follows, on a connection of its own. */
  static <A extends Answer> A ask(WorkerEndpoint worker, Call<A> call, Class<A> expected) {
    try (WorkerConnection connection = open(worker, StatementMonitor.silent(new Cancellation()))) {
      return connection.call(call, expected);
    }
  }

  <A extends Answer> A call(Call<A> call, Class<A> expected) {
    return begin(call, expected).get();
  }

  /** Starts a call. Its answer must be taken before that of any later call. */
  <A extends Answer> Supplier<A> begin(Call<A> call, Class<A> expected) {
    try {
      channel.send(call);
    } catch (IOException e) {
      throw lost(e);
    }
    return () -> answer(expected);
  }

  private <A extends Answer> A answer(Class<A> expected) {
    try {
      Reply message = nextAnswer();
      if (message instanceof Reply.Failure failure) {
        throw explained(failure);
      } else if (!expected.isInstance(message)) {
        throw new ProtocolException("The worker answered another call than it was sent");
      }
      return expected.cast(message);
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private Reply nextAnswer() throws IOException {
    Optional<Reply> answer = Optional.empty();
    if (hasListener) {
      answer = takeOverheard();
      hasListener = answer.isPresent();
    }
    while (answer.isEmpty()) {
      answer = receive();
    }
    return answer.get();
  }

  private Optional<Reply> takeOverheard() throws IOException {
    try {
      return overheard.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The wait for the worker's rows was interrupted");
    }
  }

  /**
   * Returns the end of the statement's scan. Until then a thread listens to the worker, because the
   * scan reports, ends or fails whether or not the client is fetching.
   */
  CompletableFuture<Void> followScan() {
    if (!scan.isDone()) {
      hasListener = true;
      LISTENERS.execute(this::listen);
    }
    return scan;
  }

  private void listen() {
    try {
      while (!scan.isDone()) {
        Optional<Reply> answer = receive();
        if (answer.isPresent()) {
          // Only one call is under way at a time, so its caller has taken the last answer.
          if (!overheard.isEmpty()) {
            socket.close();
            throw new ProtocolException("The worker answered a call that it was not sent");
          }
          overheard.add(answer);
        }
      }
    } catch (IOException e) {
      scan.completeExceptionally(lost(e));
    } catch (RuntimeException | Error e) {
      scan.completeExceptionally(e);
    } finally {
      overheard.add(Optional.empty());
    }
  }

  /** Reads one message and acts on it, unless it ends a call: then it is returned. */
  private Optional<Reply> receive() throws IOException {
    Reply message = channel.receive();
    if (message instanceof Notice notice) {
      notice.tell(monitor);
    } else if (message instanceof Reply.Used used) {
      usage.set(requireNonNullElse(used.usage(), Usage.NONE));
    } else if (message instanceof Reply.ScanEnded ended) {
      Optional.ofNullable(ended.failure())
          .map(this::explained)
          .ifPresentOrElse(scan::completeExceptionally, () -> scan.complete(null));
    } else if (message instanceof Reply.Stuck) {
      replaceStuckMark(null);
      replaceStuckMark(worker.markStuck());
    } else if (message instanceof Reply.MayCommit) {
      committing = monitor.cancellation().tryEnterCommit();
      channel.send(new Request.Verdict(committing));
    } else if (message instanceof Reply.CancelOthers others) {
      channel.send(new Request.Verdict(monitor.cancelOthers(others.idOrTag())));
    } else {
      return Optional.of(message);
    }
    return Optional.empty();
  }

  private void replaceStuckMark(@Nullable Runnable unmark) {
    Optional.ofNullable(unmarkStuck.getAndSet(unmark)).ifPresent(Runnable::run);
  }

  private SkepException explained(Reply.Failure failure) {
    return new SkepException(
        failure.code(),
        failure.code() == ErrorCode.EXECUTION
            ? worker.findDeeperCause().orElse(failure.detail())
            : failure.detail());
  }

  private SkepException lost(IOException cause) {
    String reason = worker.explainLoss(cause);
    return committing
        ? new SkepException(
            ErrorCode.COMMIT_UNFINISHED,
            reason
                + ". The statement had begun to commit, so it may have taken effect; check before you run it again",
            cause)
        : new SkepException(ErrorCode.EXECUTION, reason, cause);
  }

  private void cancel() {
    try {
      channel.send(new Request.Cancel());
    } catch (IOException e) {
      LOG.debug("The statement had ended already", e);
    }
  }

  /** Closes the connection, which makes the worker stop and free the statement. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("Could not close a connection to a worker", e);
    } finally {
      replaceStuckMark(null);
      release.run();
    }
  }
}
