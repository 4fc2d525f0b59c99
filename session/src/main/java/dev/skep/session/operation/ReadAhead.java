package dev.skep.session.operation;

import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Reads the next batch of a long result while the client works on the last. A short result never
 * leaves the caller's thread.
 */
final class ReadAhead implements RowSource {
  /** A larger batch is read only when it is asked for, since room must first be made for it. */
  private static final long LARGEST_BYTES = 4 << 20;

  private final RowSource source;
  private final Executor background;
  private boolean isLong;
  private @Nullable CompletableFuture<Coming> coming;

  /** The place before the next batch, and that batch if it has been read. */
  private record Coming(Optional<Bookmark> start, @Nullable RowBatch batch) {}

  ReadAhead(RowSource source, Executor background) {
    this.source = source;
    this.background = background;
  }

  @Override
  public @Nullable RowBatch next() {
    RowBatch read = coming == null ? null : arrived(coming).batch();
    RowBatch batch = read == null ? source.next() : read;
    coming = batch != null && isLong ? CompletableFuture.supplyAsync(this::read, background) : null;
    isLong = true;
    return batch;
  }

  private Coming read() {
    Optional<Bookmark> start = source.bookmark();
    boolean tooLarge = start.isPresent() && start.get().nextBytes() > LARGEST_BYTES;
    return new Coming(start, tooLarge ? null : source.next());
  }

  @Override
  public Optional<Bookmark> bookmark() {
    return (coming == null ? source.bookmark() : arrived(coming).start())
        .map(
            place ->
                new Bookmark(
                    place.nextBytes(),
                    () -> {
                      settle();
                      isLong = false;
                      place.suspend().run();
                    }));
  }

  @Override
  public long heapBytes() {
    return source.heapBytes();
  }

  @Override
  public boolean isRemote() {
    return source.isRemote();
  }

  private static Coming arrived(CompletableFuture<Coming> read) {
    try {
      return read.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void rewind() {
    settle();
    source.rewind();
  }

  @Override
  public void close() {
    settle();
    source.close();
  }

  /** Waits for any batch in flight and discards it, since only one thread may use the source. */
  private void settle() {
    if (coming != null) {
      coming.handle((read, failure) -> true).join();
      coming = null;
    }
  }
}
