package dev.skep.warehouse.commit;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.skep.warehouse.commit.Claims.Claim;
import dev.skep.warehouse.files.FileSystems;
import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The right to change a table's directory, held by one thread of one process at a time.
 *
 * <p>A contender makes a claim and then looks for others'. Of two who overlap, at least one sees
 * the other and withdraws. No name is ever used twice, so removing a dead owner's claim cannot hit
 * a live one, and the file system needs no atomic create.
 */
final class Leases {
  private final FileSystems files;
  private final Claims claims;
  private final LoadingCache<ControlFiles, Turn> turns =
      Caffeine.newBuilder().weakValues().build(control -> new Turn());

  Leases(FileSystems files, Claims claims) {
    this.files = files;
    this.claims = claims;
  }

  /**
   * Waits for this process's other threads. The lease excludes other processes once it is {@link
   * Lease#claim claimed}.
   */
  Lease enter(ControlFiles control, Patience patience) {
    Turn turn = turns.get(control);
    patience.lock(turn.lock);
    return new Lease(control, turn, patience);
  }

  /** Whether a live owner, other than the given claim's, holds or seeks the lease. */
  boolean isContested(ControlFiles control, @Nullable Claim own) throws IOException {
    return files.entries(control.directory()).stream()
        .anyMatch(
            entry -> {
              String name = entry.getPath().getName();
              return name.startsWith(ControlFiles.LEASE)
                  && (own == null || !name.equals(own.file().getName()))
                  && !claims.isAbandoned(entry);
            });
  }

  /** The queue of this process's threads for one directory. */
  private static final class Turn {
    private final ReentrantLock lock = new ReentrantLock(true);
    private @Nullable Claim claim;
  }

  /** One thread's hold. A thread may enter again while it has one. */
  final class Lease implements AutoCloseable {
    private final ControlFiles control;
    private final Turn turn;
    private final Patience patience;

    private Lease(ControlFiles control, Turn turn, Patience patience) {
      this.control = control;
      this.turn = turn;
      this.patience = patience;
    }

    void claim() throws IOException {
      while (turn.claim == null) {
        Claim attempt = claims.make(control, ControlFiles.LEASE);
        try {
          if (!isContested(control, attempt)) {
            evictAbandoned();
            turn.claim = attempt;
            return;
          }
        } finally {
          if (turn.claim == null) {
            attempt.close();
          }
        }
        patience.pause();
      }
    }

    /** An owner that was only paused then finds its claim gone. */
    private void evictAbandoned() throws IOException {
      for (FileStatus entry : files.entries(control.directory())) {
        if (entry.getPath().getName().startsWith(ControlFiles.LEASE) && claims.isAbandoned(entry)) {
          files.delete(entry.getPath());
        }
      }
    }

    boolean isClaimed() {
      return turn.claim != null;
    }

    void verify() throws IOException {
      requireNonNull(turn.claim).verify();
    }

    @Override
    public void close() {
      try {
        if (turn.lock.getHoldCount() == 1 && turn.claim != null) {
          Claim claim = turn.claim;
          turn.claim = null;
          claim.close();
          files.deleteIfEmpty(control.directory());
        }
      } finally {
        turn.lock.unlock();
      }
    }
  }
}
