package dev.skep.backend.command.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.backend.command.CommandSettings;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Collects what a command prints. Its errors are unchecked, so that a {@link PrintStream} does not
 * swallow them.
 */
final class BoundedOutput extends OutputStream {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final long limit;
  private final Cancellation cancellation;

  BoundedOutput(long limit, Cancellation cancellation) {
    this.limit = limit;
    this.cancellation = cancellation;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    cancellation.throwIfCancelled();
    if ((long) bytes.size() + length > limit) {
      throw new SkepException(
          ErrorCode.EXECUTION,
          "dfs printed more than %d bytes, the limit that %s sets"
              .formatted(limit, CommandSettings.DFS_OUTPUT_LIMIT.key()));
    }
    bytes.write(source, offset, length);
  }

  PrintStream printer() {
    return new PrintStream(this, true, UTF_8);
  }

  String text() {
    return bytes.toString(UTF_8);
  }
}
