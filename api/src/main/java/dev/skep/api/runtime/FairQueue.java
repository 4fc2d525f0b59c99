package dev.skep.api.runtime;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Shares a fixed number of places among users, and keeps those that wait for one. Any thread may
 * use it.
 *
 * <p>Nobody is ever asked to give a place up, so some must be free when a newcomer arrives. The
 * last quarter is therefore a reserve. A user gets one of those only while holding fewer than are
 * free, so each busy user leaves half of the rest for the next. A session that holds nothing may
 * use the first half of the reserve, however busy its user's other sessions are.
 *
 * @param <T> what waits; no two may be equal
 */
public final class FairQueue<T> {
  private static final int RESERVED_PART = 4;

  private final int places;
  private final int reserve;
  private final Map<String, Integer> byUser = new HashMap<>();
  private final Map<Requester, Integer> bySession = new HashMap<>();
  private final Map<T, Requester> waiting = new LinkedHashMap<>();
  private int taken;

  public FairQueue(int places) {
    this.places = places;
    this.reserve = reserveOf(places);
  }

  /** Returns how many of some places are kept for users who have few. */
  public static int reserveOf(int places) {
    return places / RESERVED_PART;
  }

  /** Takes a place if the requester may have one. Those that wait may not, so none is overtaken. */
  public synchronized boolean tryTake(Requester requester) {
    if (!admits(requester)) {
      return false;
    }
    count(requester, 1);
    return true;
  }

  /** Takes a place and returns true, or else leaves the waiter for {@link #giveBack} to return. */
  public synchronized boolean takeOrWait(Requester requester, T waiter) {
    boolean admitted = tryTake(requester);
    if (!admitted) {
      waiting.put(waiter, requester);
    }
    return admitted;
  }

  /** Returns true if the waiter had not been given a place, and now never will be. */
  public synchronized boolean withdraw(T waiter) {
    return waiting.remove(waiter) != null;
  }

  /**
   * Frees a place, and returns the waiters that are given one. The user with the fewest places goes
   * first, then the session with the fewest, and then the waiter that came first.
   */
  public synchronized Map<T, Requester> giveBack(Requester requester) {
    count(requester, -1);
    Map<T, Requester> admitted = new LinkedHashMap<>();
    for (var next = next(); next.isPresent(); next = next()) {
      admitted.put(next.get().getKey(), next.get().getValue());
      count(next.get().getValue(), 1);
      waiting.remove(next.get().getKey());
    }
    return admitted;
  }

  /** Returns how many hold a place or wait for one. */
  public synchronized int size() {
    return taken + waiting.size();
  }

  public synchronized long waitingOf(String user) {
    return waiting.values().stream().filter(requester -> requester.user().equals(user)).count();
  }

  private Optional<Map.Entry<T, Requester>> next() {
    return waiting.entrySet().stream()
        .filter(entry -> admits(entry.getValue()))
        .min(
            Map.Entry.comparingByValue(
                Comparator.comparingInt(this::heldByUser).thenComparingInt(this::heldBySession)));
  }

  private boolean admits(Requester requester) {
    int free = places - taken;
    return free > reserve
        || heldByUser(requester) < free
        || (heldBySession(requester) == 0 && free > reserve / 2);
  }

  private int heldByUser(Requester requester) {
    return byUser.getOrDefault(requester.user(), 0);
  }

  private int heldBySession(Requester requester) {
    return bySession.getOrDefault(requester, 0);
  }

  private void count(Requester requester, int change) {
    taken += change;
    byUser.merge(requester.user(), change, Integer::sum);
    byUser.remove(requester.user(), 0);
    bySession.merge(requester, change, Integer::sum);
    bySession.remove(requester, 0);
  }
}
