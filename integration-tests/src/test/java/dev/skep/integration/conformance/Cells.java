package dev.skep.integration.conformance;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a row's values are written on one line. */
final class Cells {
  private static final String SEPARATOR = " | ";
  private static final String SPECIAL = "\\\"|\n\r\t";
  private static final String ESCAPES = "\\\"|nrt";

  private Cells() {}

  static String encode(List<? extends @Nullable String> row) {
    return row.stream().map(Cells::cell).collect(joining(SEPARATOR));
  }

  /** The cells of an encoded row, still encoded. */
  static List<String> split(String row) {
    return List.of(row.split(Pattern.quote(SEPARATOR), -1));
  }

  /** A row as {@code contains} sees it: no blank cells, and no runs of white space. */
  static String loose(List<@Nullable String> row) {
    return row.stream()
        .filter(value -> value != null && !value.isBlank())
        .map(value -> value.strip().replaceAll("\\s+", " "))
        .collect(joining(SEPARATOR));
  }

  /** Bare where that is unambiguous, and otherwise quoted. */
  private static String cell(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    boolean bare =
        !value.isEmpty()
            && !value.equals("NULL")
            && !value.startsWith("\"")
            && value.equals(value.strip())
            && value.chars().noneMatch(c -> c == '|' || isInvisible(c));
    return bare ? value : value.chars().mapToObj(Cells::escape).collect(joining("", "\"", "\""));
  }

  private static String escape(int c) {
    int special = SPECIAL.indexOf(c);
    if (special >= 0) {
      return "\\" + ESCAPES.charAt(special);
    }
    return isInvisible(c) ? String.format("\\u%04x", c) : String.valueOf((char) c);
  }

  private static boolean isInvisible(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (Character.isSpaceChar(c) && c != ' ');
  }
}
