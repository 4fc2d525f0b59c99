package dev.skep.sql.lexer;

import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.sql.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cuts a statement into tokens by Hive's rules. */
public final class Lexer {
  /**
   * Standard SQL's literal for one backslash. Hive reads it as an unclosed string, so it is a token
   * only inside ODBC's {@code {escape}} clause.
   */
  public static final String LONE_BACKSLASH = "'\\'";

  private static final Pattern BACKSLASH_ESCAPE =
      Pattern.compile("(?i)(?<=\\{\\s{0,9}escape\\s{0,9})'\\\\'\\s*}");
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "<=", ">=", "<>", "!=", "==", "||");
  private static final String SHORT_SYMBOLS = ".,:;()[]{}=<>!/+-*%&~|^?$";
  private static final Set<String> NUMBER_SUFFIXES = Set.of("", "Y", "S", "L", "F", "D", "BD");

  private static final int TOKENS_BETWEEN_CHECKS = 1 << 16;

  /** This includes the token's share of the syntax tree and of the plan that is made from it. */
  private static final long BYTES_PER_TOKEN = 300;

  private final String sql;
  private int position;
  private int line = 1;
  private int lineStart;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /**
   * The tokens, without comments and white space. The last is always {@link Kind#END}.
   *
   * @throws SkepException at a character that starts no token, or a quote that is never closed
   */
  public static List<Token> tokenize(String sql) {
    Lexer lexer = new Lexer(sql);
    List<Token> tokens = new ArrayList<>();
    Token token;
    do {
      token = lexer.next();
      tokens.add(token);
      if (tokens.size() % TOKENS_BETWEEN_CHECKS == 0) {
        CurrentStatement.checkpoint();
        CurrentStatement.account()
            .requireRoom("compiling the statement", tokens.size() * BYTES_PER_TOKEN);
      }
    } while (token.kind() != Kind.END);
    return Collections.unmodifiableList(tokens);
  }

  /** The first token alone, for commands such as {@code dfs} whose arguments are not SQL. */
  public static Token first(String sql) {
    return new Lexer(sql).next();
  }

  /** Rewrites each name in double quotes, as standard SQL has them, as a name in back quotes. */
  public static String withBackQuotes(String sql) {
    Lexer lexer = new Lexer(sql);
    StringBuilder rewritten = new StringBuilder();
    while (lexer.position < sql.length()) {
      int start = lexer.position;
      lexer.skipBlanksAndComments();
      if (lexer.isAt(lexer.position, '"')) {
        rewritten.append(sql, start, lexer.position);
        String quoted = lexer.take(Kind.QUOTED_NAME, lexer.endOfQuotedName('"')).text();
        rewritten.append(
            Names.quote(quoted.substring(1, quoted.length() - 1).replace("\"\"", "\"")));
      } else {
        rewritten.append(sql, start, lexer.next().end());
      }
    }
    return rewritten.toString();
  }

  private Token next() {
    skipBlanksAndComments();
    if (position == sql.length()) {
      return take(Kind.END, position);
    }
    char first = sql.charAt(position);
    if (sql.startsWith(LONE_BACKSLASH, position)
        && BACKSLASH_ESCAPE
            .matcher(sql)
            .region(position, sql.length())
            .useTransparentBounds(true)
            .lookingAt()) {
      return take(Kind.STRING, position + LONE_BACKSLASH.length());
    }
    if (first == '\'' || first == '"') {
      return take(Kind.STRING, endOfStrings());
    }
    if (first == '`') {
      return take(Kind.QUOTED_NAME, endOfQuotedName('`'));
    }
    if (isDigit(position)) {
      return numberOrWord();
    }
    if (isWordPart(position)) {
      return take(Kind.WORD, endOfWord(position));
    }
    if (sql.startsWith("/*+", position)) {
      return take(Kind.HINT, endOfBlockComment());
    }
    return symbol();
  }

  private void skipBlanksAndComments() {
    while (position < sql.length()) {
      char character = sql.charAt(position);
      if (isBlank(character)) {
        moveTo(position + 1);
      } else if (sql.startsWith("--", position)) {
        position = endOfLine(sql, position);
      } else if (sql.startsWith("/*", position) && !isAt(position + 2, '+')) {
        moveTo(endOfBlockComment());
      } else {
        return;
      }
    }
  }

  static boolean isBlank(char character) {
    return Character.isWhitespace(character) || character == BYTE_ORDER_MARK;
  }

  static int endOfLine(String text, int start) {
    int index = start;
    while (index < text.length() && text.charAt(index) != '\n' && text.charAt(index) != '\r') {
      index++;
    }
    return index;
  }

  /** The index of the quote that closes the one at the start, or the text's length if none does. */
  static int closingQuote(String text, int start) {
    char quote = text.charAt(start);
    int index = start + 1;
    while (index < text.length() && text.charAt(index) != quote) {
      index += quote != '`' && text.charAt(index) == '\\' ? 2 : 1;
    }
    return Math.min(index, text.length());
  }

  /** Block comments nest. */
  private int endOfBlockComment() {
    int depth = 0;
    int index = position;
    do {
      if (index >= sql.length()) {
        throw unsupportedCharacter(sql.length());
      } else if (sql.startsWith("/*", index)) {
        depth++;
        index += 2;
      } else if (sql.startsWith("*/", index)) {
        depth--;
        index += 2;
      } else {
        index++;
      }
    } while (depth > 0);
    return index;
  }

  private int endOfStrings() {
    int index = position;
    while (isAt(index, '\'') || isAt(index, '"')) {
      index = closingQuote(sql, index) + 1;
      if (index > sql.length()) {
        throw unsupportedCharacter(sql.length());
      }
    }
    return index;
  }

  private int endOfQuotedName(char quote) {
    int index = position;
    // A doubled quote is scanned as the end of one name followed at once by the start of another.
    while (isAt(index, quote)) {
      index = sql.indexOf(quote, index + 1) + 1;
      if (index == 0) {
        throw unsupportedCharacter(sql.length());
      }
    }
    return index;
  }

  /** Names may start with a digit, so {@code 1e5} is a number but {@code 1e5x} is a word. */
  private Token numberOrWord() {
    int index = endOfDigits(position);
    boolean hasPoint = isAt(index, '.');
    if (hasPoint) {
      index = endOfDigits(index + 1);
    }
    if (isAt(index, 'e') || isAt(index, 'E')) {
      int exponent = isAt(index + 1, '+') || isAt(index + 1, '-') ? index + 2 : index + 1;
      index = isDigit(exponent) ? endOfDigits(exponent) : index;
    }
    int wordEnd = endOfWord(index);
    if (NUMBER_SUFFIXES.contains(sql.substring(index, wordEnd).toUpperCase(Locale.ROOT))) {
      return take(Kind.NUMBER, wordEnd);
    }
    return endOfWord(position) == wordEnd ? take(Kind.WORD, wordEnd) : take(Kind.NUMBER, index);
  }

  private Token symbol() {
    for (String symbol : LONG_SYMBOLS) {
      if (sql.startsWith(symbol, position)) {
        return take(Kind.SYMBOL, position + symbol.length());
      }
    }
    if (SHORT_SYMBOLS.indexOf(sql.charAt(position)) < 0) {
      throw unsupportedCharacter(position);
    }
    return take(Kind.SYMBOL, position + 1);
  }

  private int endOfDigits(int start) {
    int index = start;
    while (isDigit(index)) {
      index++;
    }
    return index;
  }

  private int endOfWord(int start) {
    int index = start;
    while (isWordPart(index)) {
      index++;
    }
    return index;
  }

  private boolean isAt(int index, char character) {
    return index < sql.length() && sql.charAt(index) == character;
  }

  private boolean isBetween(int index, char low, char high) {
    return index < sql.length() && sql.charAt(index) >= low && sql.charAt(index) <= high;
  }

  private boolean isDigit(int index) {
    return isBetween(index, '0', '9');
  }

  private boolean isWordPart(int index) {
    return isBetween(index, 'a', 'z')
        || isBetween(index, 'A', 'Z')
        || isDigit(index)
        || isAt(index, '_');
  }

  private Token take(Kind kind, int end) {
    Token token =
        new Token(kind, sql.substring(position, end), position, end, line, position - lineStart);
    moveTo(end);
    return token;
  }

  private void moveTo(int end) {
    while (position < end) {
      if (sql.charAt(position++) == '\n') {
        line++;
        lineStart = position;
      }
    }
  }

  private SkepException unsupportedCharacter(int index) {
    moveTo(index);
    String shown = index == sql.length() ? "<EOF>" : Character.toString(sql.codePointAt(index));
    return take(Kind.END, index).error("character '" + shown + "' not supported here");
  }
}
