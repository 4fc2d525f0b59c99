package dev.skep.session.operation;

import dev.skep.api.backend.StatementResult;
import dev.skep.api.memory.BufferPool;
import dev.skep.api.result.RowSource;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds the heap, the open files and the connections that ended operations hold until their
 * clients close them. Those that were used last stay as they are. The others are spilled: their
 * rows and logs are on disk, and a fetch takes up again where the last one stopped.
 */
public final class OpenResults {
  private static final Logger LOG = LoggerFactory.getLogger(OpenResults.class);

  private static final int RESIDENT_HEAP_PART = 16;
  private static final int REMOTE_HEAP_PART = 16;
  private static final int PAGES_HEAP_PART = 8;

  /** Each operation counts as at least this large, which also bounds the open files. */
  private static final long BASE_BYTES = 256 << 10;

  private static final long MAX_RESIDENT_BYTES = 1024 * BASE_BYTES;

  private final long capacity =
      Math.min(MAX_RESIDENT_BYTES, Runtime.getRuntime().maxMemory() / RESIDENT_HEAP_PART);
  private final BufferPool remoteBuffers = BufferPool.ofHeapPart(REMOTE_HEAP_PART);
  private final BufferPool pages = BufferPool.ofHeapPart(PAGES_HEAP_PART);
  private final SpillDirectory directory;
  private final Map<Operation, BufferPool.Lease> remote = new ConcurrentHashMap<>();

  /** The operations that are not spilled, with their sizes, least recently used first. */
  private final Map<Operation, Long> resident = new LinkedHashMap<>();

  private long residentBytes;

  public OpenResults(Settings server) {
    directory = new SpillDirectory(server.get(DataSettings.DATA_DIR).resolve("results"));
  }

  /** Holds the pages that are being built or sent. */
  BufferPool pages() {
    return pages;
  }

  /**
   * Returns a result that may stay open. One that is in a worker is copied here first if too many
   * others are, because it cannot be spilled later without holding up some other client.
   */
  StatementResult admit(Operation operation, StatementResult result) {
    RowSource rows = result.rows();
    if (!rows.isRemote()) {
      return result;
    }
    BufferPool.Lease buffers = remoteBuffers.lease();
    if (buffers.tryResize(rows.heapBytes())) {
      remote.put(operation, buffers);
      return result;
    }
    try (rows) {
      return new StatementResult(
          SpilledRows.copy(rows, directory.newFile(), operation.cancellation()::throwIfCancelled),
          result.modifiedRows(),
          result.changes(),
          Optional.empty());
    }
  }

  /** Notes that an operation has been used and holds this much, and spills others to make room. */
  void used(Operation operation, long heapBytes) {
    for (Operation idle : makeRoom(operation, BASE_BYTES + heapBytes)) {
      try {
        idle.spill(directory);
      } catch (RuntimeException e) {
        LOG.warn("Could not spill the result of {}", idle.queryId(), e);
      }
    }
  }

  private synchronized List<Operation> makeRoom(Operation operation, long bytes) {
    drop(operation);
    List<Operation> idle = new ArrayList<>();
    if (!operation.isReleased()) {
      while (residentBytes + bytes > capacity && !resident.isEmpty()) {
        Operation oldest = resident.keySet().iterator().next();
        drop(oldest);
        idle.add(oldest);
      }
      resident.put(operation, bytes);
      residentBytes += bytes;
    }
    return idle;
  }

  synchronized void released(Operation operation) {
    drop(operation);
    Optional.ofNullable(remote.remove(operation)).ifPresent(BufferPool.Lease::close);
  }

  private void drop(Operation operation) {
    Long bytes = resident.remove(operation);
    residentBytes -= bytes == null ? 0 : bytes;
  }
}
