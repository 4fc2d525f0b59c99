package dev.skep.session.settings;

import java.util.ArrayList;
import java.util.List;

/** As much of HiveQL's lexical rules as a session needs: quotes, comments and semicolons. */
public final class ScriptText {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private ScriptText() {}

  /** The statements of a script, without comments and blank statements. */
  public static List<String> statements(String script) {
    String text = withoutComments(script);
    List<String> statements = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < text.length(); index = endOfToken(text, index)) {
      if (text.charAt(index) == ';') {
        statements.add(text.substring(start, index).strip());
        start = index + 1;
      }
    }
    statements.add(text.substring(start).strip());
    statements.removeIf(String::isEmpty);
    return statements;
  }

  static String withoutComments(String text) {
    StringBuilder result = new StringBuilder();
    int index = startOfCode(text);
    while (index < text.length()) {
      int end = endOfToken(text, index);
      if (!text.startsWith("--", index)) {
        result.append(text, index, end);
      }
      index = end;
    }
    return result.toString();
  }

  /** The index of the first character that is not white space, a comment or a byte order mark. */
  static int startOfCode(String text) {
    int index = 0;
    while (index < text.length()
        && (Character.isWhitespace(text.charAt(index))
            || text.charAt(index) == BYTE_ORDER_MARK
            || text.startsWith("--", index))) {
      index = endOfToken(text, index);
    }
    return index;
  }

  /** A comment and a quoted text are one token each, and so is any other character. */
  private static int endOfToken(String text, int start) {
    if (text.startsWith("--", start)) {
      int lineEnd = text.indexOf('\n', start);
      return lineEnd < 0 ? text.length() : lineEnd;
    }
    char quote = text.charAt(start);
    if (quote != '\'' && quote != '"' && quote != '`') {
      return start + 1;
    }
    int index = start + 1;
    while (index < text.length() && text.charAt(index) != quote) {
      index += quote != '`' && text.charAt(index) == '\\' ? 2 : 1;
    }
    return Math.min(index + 1, text.length());
  }
}
