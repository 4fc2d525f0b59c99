package dev.skep.warehouse.files;

import dev.skep.api.runtime.LargeValues;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.Path;

/** Reads files that are needed in one piece, such as a schema. A user may name any file as one. */
public final class WholeFiles {
  private WholeFiles() {}

  /** Reads the rest of the stream, and fails the statement once it has no room for more. */
  public static byte[] read(InputStream in, Path file) throws IOException {
    String name = "the file " + file;
    return new ProxyInputStream(in) {
      private long bytes;

      @Override
      protected void afterRead(int count) {
        bytes += count;
        LargeValues.admit(WholeFiles.class, name, bytes);
      }
    }.readAllBytes();
  }
}
