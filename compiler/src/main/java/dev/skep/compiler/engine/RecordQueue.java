package dev.skep.compiler.engine;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Passes a script's records between two threads. It holds about a megabyte of them, or one that is
 * larger.
 */
final class RecordQueue {
  private static final int KILOBYTES = 1024;

  private final BlockingQueue<Writable> records = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(KILOBYTES);

  void put(Writable record) throws InterruptedException {
    room.acquire(kilobytes(record));
    records.add(record);
  }

  /** Returns false if there was no room within the time. */
  boolean offer(Writable record, long millis) throws InterruptedException {
    return room.tryAcquire(kilobytes(record), millis, TimeUnit.MILLISECONDS) && records.add(record);
  }

  Writable take() throws InterruptedException {
    Writable record = records.take();
    room.release(kilobytes(record));
    return record;
  }

  /** Returns null if no record came within the time. */
  @Nullable Writable poll(long millis) throws InterruptedException {
    Writable record = records.poll(millis, TimeUnit.MILLISECONDS);
    if (record != null) {
      room.release(kilobytes(record));
    }
    return record;
  }

  private static int kilobytes(Writable record) {
    return record instanceof BinaryComparable bytes
        ? Math.min(KILOBYTES, 1 + (bytes.getLength() >> 10))
        : 1;
  }
}
