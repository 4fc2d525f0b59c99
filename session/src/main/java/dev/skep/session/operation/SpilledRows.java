package dev.skep.session.operation;

import dev.skep.api.error.SkepException;
import dev.skep.api.result.RowSource;
import dev.skep.api.result.SpoolReader;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A copy of a result in a local file, which is removed when the copy is closed. */
final class SpilledRows extends SpoolReader {
  private final Path file;

  private SpilledRows(Path file) {
    this.file = file;
  }

  /**
   * Copies the rest of the rows, and leaves their source open.
   *
   * @param checkpoint is called for each batch, and may throw to stop the copying
   */
  static SpilledRows copy(RowSource rows, Path file, Runnable checkpoint) {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile())))) {
      for (byte[] batch = rows.nextEncoded(); batch != null; batch = rows.nextEncoded()) {
        checkpoint.run();
        out.writeBoolean(true);
        out.writeLong(batch.length);
        out.write(batch);
      }
      out.writeBoolean(false);
    } catch (IOException e) {
      SpillDirectory.remove(file);
      throw SkepException.couldNot("write results to " + file, e);
    } catch (RuntimeException e) {
      SpillDirectory.remove(file);
      throw e;
    }
    return new SpilledRows(file);
  }

  @Override
  protected Optional<DataInputStream> openPart(int number, long start) throws IOException {
    if (number > 0) {
      return Optional.empty();
    }
    FileInputStream in = new FileInputStream(file.toFile());
    try {
      in.skipNBytes(start);
    } catch (IOException e) {
      in.close();
      throw e;
    }
    return Optional.of(new DataInputStream(new BufferedInputStream(in)));
  }

  @Override
  public void close() {
    try {
      super.close();
    } finally {
      SpillDirectory.remove(file);
    }
  }
}
