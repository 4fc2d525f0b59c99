package dev.skep.api.backend;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The request to stop a statement. It races with the commit and exactly one wins, so a statement
 * reported as cancelled has changed no data.
 */
public final class Cancellation {
  private enum State {
    RUNNING,
    CANCELLED,
    COMMITTING
  }

  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);
  private volatile CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  private final AtomicReference<@Nullable SkepException> failure = new AtomicReference<>();

  private final BooleanSupplier mayCommit;
  private volatile boolean hasNoWork;

  public Cancellation() {
    this(() -> true);
  }

  /**
   * Creates a worker's copy of a cancellation that the gateway owns. Before a commit it calls
   * {@code mayCommit}, which asks the gateway, since a client's cancel arrives there first.
   */
  public Cancellation(BooleanSupplier mayCommit) {
    this.mayCommit = mayCommit;
  }

  /** Asks the statement to stop. Returns false if it is too late, and the statement will finish. */
  public boolean cancel() {
    if (state.compareAndExchange(State.RUNNING, State.CANCELLED) == State.COMMITTING) {
      return false;
    }
    cancelled.complete(true);
    return true;
  }

  /**
   * Stops the statement as {@link #cancel} does, but for a reason that its client is then given as
   * the error. It does nothing if the statement is already stopping or committing.
   */
  public void fail(SkepException reason) {
    if (state.get() == State.RUNNING && failure.compareAndSet(null, reason)) {
      cancel();
    }
  }

  /** Throws the reason if the statement was stopped by {@link #fail}. */
  public void throwIfFailed() {
    SkepException reason = failure.get();
    if (reason != null && isCancelled()) {
      throw new SkepException(reason.code(), reason.getMessage());
    }
  }

  /** Runs a quick action with the reason, if the statement is stopped by {@link #fail}. */
  public void onFailure(Consumer<SkepException> action) {
    onCancel(() -> Optional.ofNullable(failure.get()).ifPresent(action));
  }

  /** Whether the statement may have made a visible change. */
  public boolean hasEnteredCommit() {
    return state.get() == State.COMMITTING;
  }

  public boolean isCancelled() {
    return state.get() == State.CANCELLED;
  }

  public void throwIfCancelled() {
    if (isCancelled()) {
      throwIfFailed();
      throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled");
    }
  }

  /** Runs a quick action on cancel, or now if the statement is already cancelled. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void onCancel(Runnable action) {
    cancelled.thenRun(action);
    if (hasNoWork) {
      forgetActions();
    }
  }

  /**
   * Drops the actions, and any that come later, once there is no work left to stop. They refer to
   * much of that work.
   */
  public void forgetActions() {
    hasNoWork = true;
    cancelled = isCancelled() ? CompletableFuture.completedFuture(true) : new CompletableFuture<>();
  }

  /**
   * Call before the first visible change. Throws if cancelled; otherwise later cancels are refused.
   */
  public void enterCommit() {
    if (!tryEnterCommit()) {
      throwIfCancelled();
    }
  }

  /** As {@link #enterCommit}, but returns false if the statement is cancelled. */
  public boolean tryEnterCommit() {
    if (state.get() == State.RUNNING && !mayCommit.getAsBoolean()) {
      cancel();
    }
    state.compareAndSet(State.RUNNING, State.COMMITTING);
    return !isCancelled();
  }
}
