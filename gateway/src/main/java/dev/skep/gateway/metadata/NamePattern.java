package dev.skep.gateway.metadata;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A search pattern of a metadata call, in any case. Clients mix JDBC's {@code %}, {@code _} and
 * backslash with Hive's {@code *}, {@code .*}, {@code .} and {@code |}. It is not compiled to a
 * regular expression, which many wildcards would make backtrack without end.
 */
final class NamePattern implements Predicate<String> {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  private final List<int[]> alternatives;

  private NamePattern(String pattern) {
    alternatives =
        Arrays.stream(pattern.toLowerCase(Locale.ROOT).split("\\|"))
            .map(NamePattern::compile)
            .toList();
  }

  /** No pattern matches every name. */
  static Predicate<String> of(@Nullable String pattern) {
    return pattern == null ? name -> true : new NamePattern(pattern);
  }

  private static int[] compile(String pattern) {
    IntStream.Builder symbols = IntStream.builder();
    int index = 0;
    while (index < pattern.length()) {
      char symbol = pattern.charAt(index++);
      if (symbol == '\\' && index < pattern.length()) {
        symbols.add(pattern.charAt(index++));
      } else if (symbol == '%' || symbol == '*') {
        symbols.add(ANY_RUN);
      } else if (symbol != '.' || !pattern.startsWith("*", index)) {
        symbols.add(symbol == '_' || symbol == '.' ? ANY_ONE : symbol);
      }
    }
    return symbols.build().toArray();
  }

  @Override
  public boolean test(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return alternatives.stream().anyMatch(symbols -> matches(symbols, lowerCase));
  }

  /** On a mismatch, only the last run needs to take one more character. */
  private static boolean matches(int[] symbols, String name) {
    int symbol = 0;
    int position = 0;
    int afterRun = -1;
    int runEnd = 0;
    while (position < name.length() || (symbol < symbols.length && symbols[symbol] == ANY_RUN)) {
      if (symbol < symbols.length && symbols[symbol] == ANY_RUN) {
        afterRun = ++symbol;
        runEnd = position;
      } else if (symbol < symbols.length
          && (symbols[symbol] == ANY_ONE || symbols[symbol] == name.charAt(position))) {
        symbol++;
        position++;
      } else if (afterRun >= 0) {
        symbol = afterRun;
        position = ++runEnd;
      } else {
        return false;
      }
    }
    return symbol == symbols.length;
  }
}
