package dev.skep.warehouse.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.lock.Lock;
import dev.skep.api.lock.LockRequest;
import dev.skep.api.lock.LockService;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.net.NetUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import skep.hms.api.CheckLockRequest;
import skep.hms.api.DataOperationType;
import skep.hms.api.HeartbeatRequest;
import skep.hms.api.LockComponent;
import skep.hms.api.LockLevel;
import skep.hms.api.LockResponse;
import skep.hms.api.LockState;
import skep.hms.api.LockType;
import skep.hms.api.NoSuchLockException;
import skep.hms.api.UnlockRequest;

/** The locks of Hive's {@code DbTxnManager}, taken outside any transaction. */
public final class MetastoreLocks implements LockService {
  private static final Logger LOG = LoggerFactory.getLogger(MetastoreLocks.class);

  /** Leaves time for more tries when a heartbeat fails. */
  private static final int HEARTBEATS_PER_TIMEOUT = 4;

  private static final long SHORTEST_INTERVAL_MILLIS = 100;

  private final Metastore metastore;
  private final ScheduledExecutorService heartbeats =
      Executors.newSingleThreadScheduledExecutor(Threads.named("lock-heartbeat"));

  public MetastoreLocks(Metastore metastore) {
    this.metastore = metastore;
  }

  @Override
  public Ticket request(LockRequest request) {
    var asked =
        new skep.hms.api.LockRequest(
            withoutOverlaps(request.locks()).map(MetastoreLocks::component).toList(),
            request.user(),
            NetUtils.getLocalHostname());
    asked.setAgentInfo(request.queryId());
    AtomicReference<LockResponse> response = new AtomicReference<>();
    metastore.write("ask the metastore for locks", client -> response.set(client.lock(asked)));
    return new Queued(request, requireNonNull(response.get()));
  }

  /**
   * Omits each shared lock whose object is, contains or lies within that of an exclusive lock. A
   * Hive 2 metastore that finds such a pair in one request grants it without looking at other
   * requests.
   */
  private static Stream<Lock> withoutOverlaps(Set<Lock> locks) {
    Set<List<String>> exclusive = new HashSet<>();
    Set<List<String>> aboveExclusive = new HashSet<>();
    for (Lock lock : locks) {
      if (lock.mode() == Lock.Mode.EXCLUSIVE) {
        exclusive.add(names(lock));
        prefixes(lock).forEach(aboveExclusive::add);
      }
    }
    return locks.stream()
        .filter(
            lock ->
                lock.mode() == Lock.Mode.EXCLUSIVE
                    || (!aboveExclusive.contains(names(lock))
                        && prefixes(lock).noneMatch(exclusive::contains)));
  }

  private static List<String> names(Lock lock) {
    return Stream.of(lock.database(), lock.table(), lock.partition())
        .filter(Objects::nonNull)
        .toList();
  }

  /** The names of the locked object's ancestors, and its own. */
  private static Stream<List<String>> prefixes(Lock lock) {
    List<String> names = names(lock);
    return IntStream.rangeClosed(1, names.size()).mapToObj(length -> names.subList(0, length));
  }

  private static LockComponent component(Lock lock) {
    LockComponent component =
        new LockComponent(
            lock.mode() == Lock.Mode.EXCLUSIVE ? LockType.EXCLUSIVE : LockType.SHARED_READ,
            lock.table() == null
                ? LockLevel.DB
                : lock.partition() == null ? LockLevel.TABLE : LockLevel.PARTITION,
            lock.database());
    component.setTablename(lock.table());
    component.setPartitionname(lock.partition());
    component.setOperationType(DataOperationType.NO_TXN);
    return component;
  }

  @Override
  public void close() {
    heartbeats.shutdownNow();
  }

  /** The metastore queues a request, and grants all of its locks at once. */
  private final class Queued implements Ticket {
    private final LockRequest request;
    private final long id;
    private final Future<?> heartbeat;
    private boolean acquired;
    private volatile boolean closed;

    Queued(LockRequest request, LockResponse response) {
      this.request = request;
      this.id = response.getLockid();
      this.acquired = response.getState() == LockState.ACQUIRED;
      long interval =
          Math.max(SHORTEST_INTERVAL_MILLIS, request.timeout().toMillis() / HEARTBEATS_PER_TIMEOUT);
      this.heartbeat = Threads.repeat(heartbeats, Duration.ofMillis(interval), this::beat);
    }

    @Override
    public boolean tryAcquire() {
      acquired =
          acquired
              || metastore
                      .read(
                          "check the lock " + id,
                          client -> client.check_lock(new CheckLockRequest(id)))
                      .getState()
                  == LockState.ACQUIRED;
      return acquired;
    }

    private void beat() {
      HeartbeatRequest beat = new HeartbeatRequest();
      beat.setLockid(id);
      try {
        metastore.write("renew the lock " + id, client -> client.heartbeat(beat));
      } catch (SkepException e) {
        if (!(e.getCause() instanceof NoSuchLockException)) {
          LOG.warn("{}", e.getMessage());
        } else if (!closed) {
          request.onLoss().run();
        }
      }
    }

    @Override
    public void close() {
      closed = true;
      heartbeat.cancel(false);
      try {
        metastore.write("release the lock " + id, client -> client.unlock(new UnlockRequest(id)));
      } catch (SkepException e) {
        LOG.warn("{}. It lasts until the metastore times it out.", e.getMessage());
      }
    }
  }
}
