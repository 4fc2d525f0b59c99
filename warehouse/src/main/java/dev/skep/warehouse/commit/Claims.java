package dev.skep.warehouse.commit;

import dev.skep.api.launch.Threads;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.files.ProcessId;
import dev.skep.warehouse.files.Volumes;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Empty files that say "this process is at work here". The name tells which process, and a
 * heartbeat keeps the time fresh.
 */
final class Claims implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Claims.class);
  private static final int CREATE_ATTEMPTS = 5;
  private static final int BEATS_PER_TIMEOUT = 8;

  /** Static because a name identifies the process, whichever object in it made the claim. */
  private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

  private final FileSystems files;
  private final Volumes volumes;
  private final long timeoutMillis;
  private final ScheduledThreadPoolExecutor heart =
      new ScheduledThreadPoolExecutor(2, Threads.named("heartbeat"));

  Claims(FileSystems files, Duration timeout) {
    this.files = files;
    this.volumes = new Volumes(files);
    this.timeoutMillis = timeout.toMillis();
    heart.setRemoveOnCancelPolicy(true);
  }

  Claim make(ControlFiles control, String kind) throws IOException {
    Claim claim =
        new Claim(
            control, kind + ProcessId.CURRENT + "-" + UUID.randomUUID().toString().substring(24));
    try {
      create(claim.file);
      return claim;
    } catch (IOException | RuntimeException | Error e) {
      claim.close();
      throw e;
    }
  }

  private void create(Path file) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        files.makeSharedDirectory(file.getParent());
        files.createEmpty(file);
        return;
      } catch (IOException e) {
        // Another statement may have just removed the directory, finding it empty.
        if (attempt == CREATE_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /**
   * Removes an abandoned claim. An owner that was only frozen may have checked its lease just
   * before its commit point, so the manifest that it has drafted goes too.
   */
  static void evict(FileSystems files, Path claim) throws IOException {
    files.delete(claim);
    files.delete(draftOf(claim));
  }

  static Path draftOf(Path claim) {
    return Locations.child(
        claim.getParent(), claim.getName().replace(ControlFiles.OWNER, ".draft"));
  }

  /** How long an owner on another machine may be silent before it is taken for dead. */
  Duration timeout() {
    return Duration.ofMillis(timeoutMillis);
  }

  boolean isAbandoned(FileStatus claim) {
    String name = claim.getPath().getName();
    Optional<ProcessId> owner = ProcessId.in(name);
    if (owner.equals(Optional.of(ProcessId.CURRENT))) {
      return !HELD.contains(name);
    }
    return owner.filter(ProcessId::hasEnded).isPresent()
        || System.currentTimeMillis() - claim.getModificationTime() > timeoutMillis;
  }

  @Override
  public void close() {
    heart.shutdownNow();
  }

  /** One claim of this process. */
  final class Claim implements AutoCloseable {
    private final String name;
    private final Path file;
    private final Future<?> heartbeat;

    private Claim(ControlFiles control, String name) {
      this.name = name;
      this.file = control.entry(name + ControlFiles.OWNER);
      long period = Math.max(1, timeoutMillis / BEATS_PER_TIMEOUT);
      this.heartbeat = Threads.repeat(heart, Duration.ofMillis(period), this::beat);
      HELD.add(file.getName());
    }

    String name() {
      return name;
    }

    Path file() {
      return file;
    }

    /** Throws if another process has taken this one for dead. */
    void verify() throws IOException {
      if (!files.exists(file)) {
        throw new IOException(
            "the claim "
                + file
                + " is gone: the directory was dropped or moved, or this server was silent for longer than "
                + CommitSettings.OWNER_TIMEOUT.key());
      }
    }

    private synchronized void beat() {
      try {
        if (!HELD.contains(file.getName()) || !files.exists(file)) {
          return;
        }
        if (volumes.isHierarchical(file)) {
          // This cannot bring back a claim that another server has just removed.
          files.of(file).setTimes(file, System.currentTimeMillis(), -1);
        } else {
          // Object stores ignore setTimes.
          files.createEmpty(file);
        }
      } catch (IOException | RuntimeException e) {
        LOG.warn("Could not renew {}: {}", file, e.toString());
      }
    }

    @Override
    public synchronized void close() {
      heartbeat.cancel(false);
      HELD.remove(file.getName());
      try {
        evict(files, file);
      } catch (IOException e) {
        LOG.warn("Could not delete {}: {}", file, e.toString());
      }
    }
  }
}
