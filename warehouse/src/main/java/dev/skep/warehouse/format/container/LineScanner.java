package dev.skep.warehouse.format.container;

import dev.skep.warehouse.format.record.LargeRows;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * The lines of an uncompressed file that start within a range. As in Hadoop, a line ends with LF,
 * CR or CRLF, and a byte order mark at the start of the file is dropped.
 */
final class LineScanner implements RecordSource {
  private static final int BUFFER_BYTES = 128 << 10;
  private static final int MAX_LINE_BYTES = 1 << 30;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final FSDataInputStream input;
  private final long end;
  private final Bytes line = new Bytes();
  private final Text text = new Text();

  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private long lineOffset;
  private boolean insideLine;

  /** Does not close the stream unless it is closed itself. */
  LineScanner(FSDataInputStream input, long start, long end) throws IOException {
    this.input = input;
    this.end = end;
    this.buffer = new byte[(int) Math.min(BUFFER_BYTES, Math.max(end - start, 0) + 256)];
    // Reading starts one byte before the range, so the first line end that is found comes just
    // before the range's first line.
    this.insideLine = start > 0 && start < end;
    this.bufferOffset = insideLine ? start - 1 : start;
    if (start < end) {
      input.seek(bufferOffset);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (insideLine) {
      insideLine = false;
      scanLine();
    }
    lineOffset = nextOffset();
    if (lineOffset >= end || !scanLine()) {
      return false;
    }
    int mark = BYTE_ORDER_MARK.length;
    if (lineOffset == 0
        && line.length() >= mark
        && Arrays.equals(buffer, line.start(), line.start() + mark, BYTE_ORDER_MARK, 0, mark)) {
      line.set(buffer, line.start() + mark, line.end());
      return nextOffset() > mark;
    }
    return true;
  }

  /** Where the line after the current one starts. */
  long nextOffset() {
    return bufferOffset + position;
  }

  private boolean scanLine() throws IOException {
    int length = lineEnd(position) - position;
    // The byte after the line's end is needed too, to tell CR from CRLF.
    while (position + length + 1 >= limit && refill()) {
      length = lineEnd(position + length) - position;
    }
    if (position == limit) {
      return false;
    }
    int stop = position + length;
    line.set(buffer, position, stop);
    boolean pair = stop + 1 < limit && buffer[stop] == '\r' && buffer[stop + 1] == '\n';
    position = Math.min(limit, stop + (pair ? 2 : 1));
    return true;
  }

  /** The first CR or LF from a position on, or the limit. */
  private int lineEnd(int from) {
    int at = from;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long word = ByteSearch.read(buffer, at);
      long found = ByteSearch.matches(word, (byte) '\n') | ByteSearch.matches(word, (byte) '\r');
      if (found != 0) {
        return at + ByteSearch.first(found);
      }
    }
    while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
      at++;
    }
    return at;
  }

  private boolean refill() throws IOException {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      bufferOffset += position;
      limit -= position;
      position = 0;
    } else if (limit == buffer.length) {
      if (limit >= MAX_LINE_BYTES) {
        throw new IOException("the line at byte " + bufferOffset + " is longer than 1 GB");
      }
      // The line ends, on average, halfway through the added space.
      LargeRows.admit(limit + limit / 2L);
      buffer = Arrays.copyOf(buffer, Math.min(MAX_LINE_BYTES, 2 * limit));
    }
    int count = input.read(buffer, limit, buffer.length - limit);
    limit += Math.max(count, 0);
    return count >= 0;
  }

  @Override
  public Bytes bytes() {
    return line;
  }

  @Override
  public Writable writable() {
    text.set(line.array(), line.start(), line.length());
    return text;
  }

  @Override
  public long blockOffset() {
    return lineOffset;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
