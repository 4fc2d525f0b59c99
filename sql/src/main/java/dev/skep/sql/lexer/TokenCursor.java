package dev.skep.sql.lexer;

import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.sql.lexer.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A position in a list of tokens. {@code at} tests the next tokens, {@code accept} consumes them if
 * they match, and {@code expect} consumes them or throws the error that Hive would. Each takes a
 * sequence of keywords or symbols.
 */
public class TokenCursor {
  /** How deep the parsers that use {@link #nested} may recurse. */
  public static final int MAX_DEPTH = 300;

  private static final int TOKENS_IN_ERRORS = 3;
  private static final int LONGEST_TOKEN_IN_ERRORS = 80;

  private final List<Token> tokens;
  private int position;
  private int depth;

  /** The last token must be {@link Kind#END}. The cursor never moves past it. */
  public TokenCursor(List<Token> tokens) {
    this.tokens = tokens;
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  /** The token that was read last. */
  public Token previous() {
    return tokens.get(Math.max(position - 1, 0));
  }

  public Token next() {
    Token token = peek();
    position = Math.min(position + 1, tokens.size() - 1);
    return token;
  }

  public boolean atEnd() {
    return at(Kind.END);
  }

  public boolean at(Kind kind) {
    return peek().kind() == kind;
  }

  public boolean at(String... sequence) {
    for (int index = 0; index < sequence.length; index++) {
      if (!peek(index).is(sequence[index])) {
        return false;
      }
    }
    return true;
  }

  public boolean atAny(String... choices) {
    return Arrays.stream(choices).anyMatch(peek()::is);
  }

  public boolean accept(String... sequence) {
    boolean found = at(sequence);
    if (found) {
      position += sequence.length;
    }
    return found;
  }

  /** Reads one token if it is one of the choices. */
  public boolean acceptAny(String... choices) {
    return Arrays.stream(choices).anyMatch(choice -> accept(choice));
  }

  public void expect(String... sequence) {
    for (String expected : sequence) {
      if (!accept(expected)) {
        throw mismatch(expected);
      }
    }
  }

  public Token expect(Kind kind) {
    if (!at(kind)) {
      throw mismatch("a " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    return next();
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw peek().error("missing EOF at " + shown(peek()) + " near " + shown(previous()));
    }
  }

  /**
   * Reads a name, in the case in which it was typed. The context, such as "table name", is for
   * errors.
   */
  public String name(String context) {
    if (!peek().isName()) {
      throw unexpected(context);
    }
    if (peek().value().isEmpty()) {
      throw peek().error("a name cannot be empty");
    }
    return next().value();
  }

  /** Reads a name and folds it to lower case, as Hive does with those that it stores. */
  public String lowerCaseName(String context) {
    return name(context).toLowerCase(Locale.ROOT);
  }

  public String string() {
    return expect(Kind.STRING).value();
  }

  /** Reads a whole number with no sign. */
  public int integer() {
    Token token = expect(Kind.NUMBER);
    try {
      return Integer.parseInt(token.text());
    } catch (NumberFormatException e) {
      throw token.error(shown(token) + " is not a whole number from 0 to " + Integer.MAX_VALUE);
    }
  }

  public String columnName() {
    return lowerCaseName("column name");
  }

  public List<String> columnNames() {
    return parenthesized(this::columnName);
  }

  /** Reads {@code ('key'='value', ...)}. The last value of a repeated key wins. */
  public Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    expect("(");
    do {
      String key = string();
      expect("=");
      properties.put(key, string());
    } while (accept(","));
    expect(")");
    return Map.copyOf(properties);
  }

  /** Reads a literal, and returns the text that a cast to STRING would give. */
  public String constant() {
    if (atAny("TRUE", "FALSE")) {
      return next().text().toLowerCase(Locale.ROOT);
    }
    if (acceptAny("DATE", "TIMESTAMP") || at(Kind.STRING)) {
      return string();
    }
    if (accept("-")) {
      return "-" + expect(Kind.NUMBER).plainNumber();
    }
    if (!at(Kind.NUMBER)) {
      throw unexpected("constant");
    }
    return next().plainNumber();
  }

  /** Reads one or more items with commas between them. */
  public <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return List.copyOf(items);
  }

  /** Reads a {@link #list} in parentheses. */
  public <T> List<T> parenthesized(Supplier<T> item) {
    expect("(");
    List<T> items = list(item);
    expect(")");
    return items;
  }

  /**
   * Reads every token up to a semicolon or the end. They are returned with an {@link Kind#END}
   * right after the last, so that an error at their end does not point past a trailing comment.
   */
  public List<Token> restOfStatement() {
    List<Token> rest = new ArrayList<>();
    while (!atEnd() && !at(";")) {
      rest.add(next());
    }
    rest.add(previous().endAfter());
    return rest;
  }

  /** Runs one level of a recursive rule, refusing input that would overflow the stack. */
  public <T> T nested(Supplier<T> rule) {
    return nested(MAX_DEPTH, rule);
  }

  /** The same with a lower limit. */
  public <T> T nested(int limit, Supplier<T> rule) {
    if (depth >= limit) {
      throw peek().error("nested more than " + limit + " deep");
    }
    CurrentStatement.checkpoint();
    depth++;
    try {
      return rule.get();
    } finally {
      depth--;
    }
  }

  /** The error for input that fits no alternative here. */
  public SkepException unexpected() {
    return peek().error(cannotRecognize());
  }

  /** The error for input that fits no alternative of a rule, such as "column type". */
  public SkepException unexpected(String context) {
    return peek().error(cannotRecognize() + " in " + context);
  }

  private String cannotRecognize() {
    return IntStream.range(0, TOKENS_IN_ERRORS)
        .mapToObj(ahead -> shown(peek(ahead)))
        .collect(Collectors.joining(" ", "cannot recognize input near ", ""));
  }

  private SkepException mismatch(String expected) {
    return peek()
        .error(
            "mismatched input "
                + shown(peek())
                + " expecting "
                + expected
                + " near "
                + shown(previous()));
  }

  private static String shown(Token token) {
    String text = token.kind() == Kind.END ? "<EOF>" : token.text();
    return text.length() > LONGEST_TOKEN_IN_ERRORS
        ? "'" + text.substring(0, LONGEST_TOKEN_IN_ERRORS) + "...'"
        : "'" + text + "'";
  }
}
