package dev.skep.warehouse.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Partition names such as {@code year=2024/city=a%2Fb}, which are also the default directories. */
public final class PartitionNames {
  /** Stands for a null or empty value. */
  public static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private static final String RESERVED = "\"#%'*/:=?\\\u007f{[]^";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  // The widths of the metastore's columns, and the longest file name on common file systems.
  private static final int LONGEST_NAME = 767;
  private static final int LONGEST_DIRECTORY_BYTES = 255;

  private PartitionNames() {}

  /** Refuses values that a metastore or a file system would, before anything is changed. */
  public static void requireStorable(List<Column> keys, List<String> values) {
    String name = name(keys, values);
    if (name.length() > LONGEST_NAME
        || Arrays.stream(name.split("/"))
            .anyMatch(part -> part.getBytes(UTF_8).length > LONGEST_DIRECTORY_BYTES)) {
      throw new SkepException(
          ErrorCode.EXECUTION,
          "The partition name %.80s... is too long: the limit is %d bytes for each column and %d characters in all"
              .formatted(name, LONGEST_DIRECTORY_BYTES, LONGEST_NAME));
    }
  }

  public static String name(List<Column> keys, List<String> values) {
    if (keys.size() != values.size()) {
      throw new IllegalArgumentException(values + " does not fit the partition columns " + keys);
    }
    StringJoiner name = new StringJoiner("/");
    for (int i = 0; i < keys.size(); i++) {
      name.add(escape(keys.get(i).name().toLowerCase(Locale.ROOT)) + "=" + escape(values.get(i)));
    }
    return name.toString();
  }

  public static List<String> values(String name) {
    return Arrays.stream(name.split("/"))
        .map(part -> unescape(part.substring(part.indexOf('=') + 1)))
        .toList();
  }

  /** Writes the characters that Hive keeps out of directory names as {@code %XX}. */
  public static String escape(String text) {
    if (text.isEmpty()) {
      return DEFAULT_PARTITION;
    }
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || RESERVED.indexOf(c) >= 0) {
        escaped.append('%').append(HEX.toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** Undoes {@link #escape}. A percent sign with no two hex digits after it stands for itself. */
  public static String unescape(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      if (text.charAt(i) == '%'
          && i + 2 < text.length()
          && HexFormat.isHexDigit(text.charAt(i + 1))
          && HexFormat.isHexDigit(text.charAt(i + 2))) {
        plain.append((char) HexFormat.fromHexDigits(text, i + 1, i + 3));
        i += 3;
      } else {
        plain.append(text.charAt(i++));
      }
    }
    return plain.toString();
  }
}
