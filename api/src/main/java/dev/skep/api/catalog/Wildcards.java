package dev.skep.api.catalog;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.PrimitiveIterator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The name patterns of SHOW, LIKE and the metadata calls. They are not compiled to regular
 * expressions, which can backtrack for exponential time on many wildcards.
 */
public final class Wildcards {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  private Wildcards() {}

  /** SQL's LIKE: {@code %} and {@code _}, in exactly the given case. */
  public static Predicate<CharSequence> like(String pattern) {
    return compile(pattern, "%", "_");
  }

  /** For databases, and SHOW TABLE EXTENDED: LIKE, in any case. */
  public static Predicate<String> forNames(@Nullable String pattern) {
    return pattern == null ? name -> true : like(pattern.toLowerCase(Locale.ROOT))::test;
  }

  /** For tables and views, where Hive also takes its older {@code *}, {@code .} and {@code |}. */
  public static Predicate<String> forTables(@Nullable String pattern) {
    return alternatives(pattern, "%*", "_.");
  }

  /** For functions: LIKE in any case, with alternatives after {@code |}. */
  public static Predicate<String> forFunctions(@Nullable String pattern) {
    return alternatives(pattern, "%", "_");
  }

  /** For columns, where Hive takes only the older wildcards. */
  public static Predicate<String> forColumns(@Nullable String pattern) {
    return alternatives(pattern, "*", ".");
  }

  /**
   * For GetTables and the other metadata calls, whose clients mix JDBC's wildcards with Hive's, and
   * also write {@code .*} for any text. Names match in any case.
   */
  public static Predicate<String> forMetadataCalls(@Nullable String pattern) {
    // This drops each dot that comes before a star, unless a backslash escapes it.
    String plain = pattern == null ? null : pattern.replaceAll("(\\\\.)|\\.(?=\\*)", "$1");
    Predicate<String> matches = forTables(plain);
    return name -> matches.test(name.toLowerCase(Locale.ROOT));
  }

  private static Predicate<String> alternatives(
      @Nullable String pattern, String runs, String singles) {
    if (pattern == null) {
      return name -> true;
    }
    List<Predicate<CharSequence>> choices =
        Arrays.stream(pattern.toLowerCase(Locale.ROOT).split("\\|"))
            .map(choice -> compile(choice.strip(), runs, singles))
            .toList();
    return name -> choices.stream().anyMatch(choice -> choice.test(name));
  }

  private static Predicate<CharSequence> compile(String pattern, String runs, String singles) {
    IntStream.Builder steps = IntStream.builder();
    PrimitiveIterator.OfInt characters = pattern.codePoints().iterator();
    while (characters.hasNext()) {
      int character = characters.nextInt();
      if (character == '\\' && characters.hasNext()) {
        steps.add(characters.nextInt());
      } else if (runs.indexOf(character) >= 0) {
        steps.add(ANY_RUN);
      } else {
        steps.add(singles.indexOf(character) >= 0 ? ANY_ONE : character);
      }
    }
    int[] compiled = steps.build().toArray();
    return name -> matches(compiled, name);
  }

  /** On a mismatch, only the latest run needs to grow: an earlier one could gain nothing more. */
  private static boolean matches(int[] steps, CharSequence name) {
    int step = 0;
    int position = 0;
    int runStep = -1;
    int runEnd = 0;
    while (position < name.length()) {
      int character = Character.codePointAt(name, position);
      if (step < steps.length && steps[step] == ANY_RUN) {
        runStep = step++;
        runEnd = position;
      } else if (step < steps.length && (steps[step] == ANY_ONE || steps[step] == character)) {
        step++;
        position += Character.charCount(character);
      } else if (runStep >= 0) {
        step = runStep + 1;
        runEnd += Character.charCount(Character.codePointAt(name, runEnd));
        position = runEnd;
      } else {
        return false;
      }
    }
    while (step < steps.length && steps[step] == ANY_RUN) {
      step++;
    }
    return step == steps.length;
  }
}
