package dev.skep.session.operation;

import dev.skep.api.launch.Threads;
import dev.skep.api.runtime.FairQueue;
import dev.skep.api.runtime.Requester;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Runs a bounded number of tasks at once, and keeps a bounded number waiting. Users share both
 * fairly, so one who has filled the queue keeps nobody else out. Unlike a fixed thread pool it
 * reuses an idle thread before it starts another, so a quiet server has few.
 */
public final class WorkQueue {
  private final Executor threads;
  private final FairQueue<Runnable> places;
  private final long capacity;
  private final List<Started> running = new ArrayList<>();
  private final int waitingReserve;

  public WorkQueue(String name, int runningLimit, int waitingLimit) {
    this.threads = Executors.newCachedThreadPool(Threads.named(name));
    this.places = new FairQueue<>(runningLimit);
    this.capacity = (long) runningLimit + waitingLimit;
    this.waitingReserve = FairQueue.reserveOf(waitingLimit);
  }

  /** Returns false if the queue has no room for the requester. */
  public synchronized boolean offer(Requester requester, Runnable task) {
    if (places.tryTake(requester)) {
      start(requester, task);
      return true;
    }
    if (!hasRoomToWait(requester)) {
      return false;
    }
    places.takeOrWait(requester, task);
    return true;
  }

  /** A full queue still takes a few tasks of users who have only a few waiting. */
  private boolean hasRoomToWait(Requester requester) {
    return places.size() < capacity
        || (places.size() < capacity + waitingReserve
            && places.waitingOf(requester.user()) < waitingReserve / 2);
  }

  /**
   * Gives the task's place to the next, even if it runs and never ends. Returns true if the task
   * was still waiting, and now will not run.
   */
  public synchronized boolean withdraw(Runnable task) {
    running.stream()
        .filter(started -> started.task().equals(task))
        .findAny()
        .ifPresent(this::ended);
    return places.withdraw(task);
  }

  private record Started(Requester requester, Runnable task) {}

  private void start(Requester requester, Runnable task) {
    Started started = new Started(requester, task);
    running.add(started);
    try {
      threads.execute(
          () -> {
            try {
              task.run();
            } finally {
              ended(started);
            }
          });
    } catch (OutOfMemoryError noThread) {
      ended(started);
      throw noThread;
    }
  }

  private synchronized void ended(Started started) {
    if (running.remove(started)) {
      places.giveBack(started.requester()).forEach((task, next) -> start(next, task));
    }
  }
}
