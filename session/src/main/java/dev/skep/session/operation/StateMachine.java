package dev.skep.session.operation;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A value that changes until it is terminal. Waiting for a change is a future, not a thread. */
final class StateMachine<T> {
  private record Waiter<T>(Predicate<T> condition, CompletableFuture<T> future) {}

  private final Predicate<T> isTerminal;
  private final Set<Waiter<T>> waiters = ConcurrentHashMap.newKeySet();
  private volatile T value;

  StateMachine(T initial, Predicate<T> isTerminal) {
    this.value = initial;
    this.isTerminal = isTerminal;
  }

  T get() {
    return value;
  }

  /** Changes the value unless it is terminal. Waiters wake outside the lock. */
  void update(UnaryOperator<T> change) {
    T next;
    synchronized (this) {
      if (isTerminal.test(value)) {
        return;
      }
      next = change.apply(value);
      value = next;
    }
    waiters.forEach(waiter -> offer(waiter, next));
  }

  /**
   * Completes with the first value that is terminal or meets the condition. A caller that stops
   * waiting completes the future itself, which forgets it.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  CompletableFuture<T> when(Predicate<T> condition) {
    Waiter<T> waiter = new Waiter<>(isTerminal.or(condition), new CompletableFuture<>());
    waiters.add(waiter);
    waiter.future().whenComplete((result, failure) -> waiters.remove(waiter));
    offer(waiter, value);
    return waiter.future();
  }

  private void offer(Waiter<T> waiter, T candidate) {
    if (waiter.condition().test(candidate)) {
      waiter.future().complete(candidate);
    }
  }
}
