package dev.skep.exec.mr.operator;

import dev.skep.api.memory.Reservation;

/** The heap that one operator holds until it must flush or spill. */
final class SpillableMemory {
  private final Reservation reservation;
  private final long limit;
  private boolean full;

  SpillableMemory(Reservation reservation, long limit) {
    this.reservation = reservation;
    this.limit = limit;
  }

  /** Whether the operator is past its limit, or the ledger has no more for it. */
  boolean isFull() {
    return full;
  }

  /** Notes bytes that the operator has just taken, or given up if they are negative. */
  void add(long bytes) {
    resize(reservation.bytes() + bytes);
  }

  void resize(long bytes) {
    if (bytes <= reservation.bytes()) {
      reservation.resize(bytes);
    } else if (!reservation.tryGrowPastMinimum(bytes - reservation.bytes()) || bytes >= limit) {
      full = true;
    }
  }

  void clear() {
    reservation.resize(0);
    full = false;
  }
}
