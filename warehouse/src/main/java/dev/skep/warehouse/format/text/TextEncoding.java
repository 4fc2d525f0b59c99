package dev.skep.warehouse.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.warehouse.format.container.Bytes;
import dev.skep.warehouse.format.record.Layout;
import java.nio.charset.Charset;
import org.apache.hadoop.io.Text;

/** A table's {@code serialization.encoding}. Lines are found in the raw bytes, and then decoded. */
final class TextEncoding {
  private static final String KEY = "serialization.encoding";

  private final Charset charset;
  private final boolean utf8;
  private final Bytes converted = new Bytes();

  TextEncoding(Layout layout) {
    try {
      charset = Charset.forName(layout.property(KEY, "UTF-8").strip());
    } catch (IllegalArgumentException e) {
      throw layout.badProperty(KEY, "the name of a character set");
    }
    utf8 = charset.equals(UTF_8);
  }

  String decode(Bytes record) {
    return record.decode(charset);
  }

  Bytes toUtf8(Bytes record) {
    if (utf8) {
      return record;
    }
    byte[] bytes = decode(record).getBytes(UTF_8);
    return converted.set(bytes, 0, bytes.length);
  }

  /** Converts the text in place. */
  Text fromUtf8(Text record) {
    if (!utf8) {
      record.set(record.toString().getBytes(charset));
    }
    return record;
  }
}
