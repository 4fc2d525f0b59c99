package dev.skep.api.result;

import dev.skep.api.error.SkepException;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads batches back from a series of parts, with one batch in memory at a time. In a part, {@code
 * true} comes before each batch and {@code false} at the end, so that a truncated file is noticed.
 */
public abstract class SpoolReader implements RowSource {
  private static final int HEADER_BYTES = 1 + Long.BYTES;

  private @Nullable DataInputStream in;
  private int part;

  /** Where the next batch's header starts in the part. */
  private long offset;

  /** The length in that header, or 0 until it has been read. */
  private long nextBytes;

  /** Opens a part at an offset; empty past the last part. */
  protected abstract Optional<DataInputStream> openPart(int number, long start) throws IOException;

  @Override
  public final @Nullable RowBatch next() {
    try {
      long length = takeHeader();
      return in == null ? null : RowBatch.readFrom(in, length);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public final byte @Nullable [] nextEncoded() {
    try {
      long length = takeHeader();
      if (in == null) {
        return null;
      }
      byte[] encoded = new byte[Math.toIntExact(length)];
      in.readFully(encoded);
      return encoded;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public Optional<Bookmark> bookmark() {
    try {
      readHeader();
    } catch (IOException e) {
      throw unreadable(e);
    }
    int markedPart = part;
    long markedOffset = offset;
    return Optional.of(new Bookmark(nextBytes, () -> moveTo(markedPart, markedOffset)));
  }

  private long takeHeader() throws IOException {
    readHeader();
    long length = nextBytes;
    offset += in == null ? 0 : HEADER_BYTES + length;
    nextBytes = 0;
    return length;
  }

  /** Leaves no part open if there are no more batches. */
  private void readHeader() throws IOException {
    while (nextBytes == 0) {
      if (in == null) {
        in = openPart(part, offset).orElse(null);
      }
      if (in == null) {
        return;
      } else if (in.readBoolean()) {
        nextBytes = in.readLong();
      } else {
        moveTo(part + 1, 0);
      }
    }
  }

  private void moveTo(int newPart, long newOffset) {
    DataInputStream open = in;
    in = null;
    part = newPart;
    offset = newOffset;
    nextBytes = 0;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static SkepException unreadable(IOException cause) {
    return SkepException.couldNot("read the results", cause);
  }

  @Override
  public final void rewind() {
    moveTo(0, 0);
  }

  @Override
  public void close() {
    rewind();
  }
}
