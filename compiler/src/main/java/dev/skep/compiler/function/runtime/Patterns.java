package dev.skep.compiler.function.runtime;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.skep.api.catalog.Wildcards;
import dev.skep.api.runtime.CheckedText;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Functions of Java's regular expressions, and of LIKE patterns. */
public final class Patterns {
  private static final int CACHED_CHARACTERS = 200_000;
  private static final int CHARACTERS_PER_ENTRY = 100;
  private static final LoadingCache<String, Pattern> COMPILED = cache(Pattern::compile);
  private static final LoadingCache<String, Predicate<CharSequence>> LIKE_PATTERNS =
      cache(pattern -> Wildcards.like(withOrdinaryBackslashes(pattern)));
  private static final Pattern ORDINARY_BACKSLASH = Pattern.compile("\\\\(?![_%])");

  private Patterns() {}

  private static <T> LoadingCache<String, T> cache(Function<String, T> compiler) {
    return Caffeine.newBuilder()
        .maximumWeight(CACHED_CHARACTERS)
        .<String, T>weigher((pattern, compiled) -> CHARACTERS_PER_ENTRY + pattern.length())
        .build(compiler::apply);
  }

  public static boolean like(UTF8String text, UTF8String pattern) {
    return LIKE_PATTERNS.get(pattern.toString()).test(new CheckedText(text.toString()));
  }

  /**
   * Converts a LIKE pattern to Catalyst's syntax. In Hive a backslash escapes only a wildcard, so
   * any other backslash is doubled.
   */
  public static UTF8String inCatalystsLike(UTF8String pattern) {
    return UTF8String.fromString(withOrdinaryBackslashes(pattern.toString()));
  }

  private static String withOrdinaryBackslashes(String pattern) {
    return ORDINARY_BACKSLASH.matcher(pattern).replaceAll("$0$0");
  }

  /** Implements RLIKE. As in Hive, an empty regular expression matches nothing. */
  public static boolean occurs(UTF8String text, UTF8String regex) {
    return regex.numBytes() > 0 && CheckedText.matching(regex, matcher(regex, text)::find);
  }

  public static UTF8String replace(UTF8String text, UTF8String regex, UTF8String replacement) {
    Matcher matcher = matcher(regex, text);
    try {
      return UTF8String.fromString(
          CheckedText.matching(regex, () -> matcher.replaceAll(replacement.toString())));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw Arguments.refusal("bad replacement '" + replacement + "': " + e.getMessage(), e);
    }
  }

  /**
   * Gives an empty string if nothing matches, and NULL for a group that took no part in the match.
   */
  public static @Nullable UTF8String extract(UTF8String text, UTF8String regex, int group) {
    Matcher matcher = matcher(regex, text);
    if (!CheckedText.matching(regex, matcher::find)) {
      return UTF8String.EMPTY_UTF8;
    } else if (group < 0 || group > matcher.groupCount()) {
      throw Arguments.refusal("No group " + group + " in '" + regex + "'", null);
    }
    return UTF8String.fromString(matcher.group(group));
  }

  public static ArrayData split(UTF8String text, UTF8String regex) {
    return strings(Arrays.asList(pieces(compiled(regex), text.toString(), -1)));
  }

  /** A part without the second delimiter is a key whose value is NULL. */
  public static MapData pairs(UTF8String text, UTF8String betweenPairs, UTF8String afterKey) {
    Pattern separator = compiled(afterKey);
    Map<String, @Nullable String> pairs = new LinkedHashMap<>();
    for (String pair : pieces(compiled(betweenPairs), text.toString(), 0)) {
      String[] halves = pieces(separator, pair, 2);
      pairs.put(halves[0], halves.length == 2 ? halves[1] : null);
    }
    return new ArrayBasedMapData(strings(pairs.keySet()), strings(pairs.values()));
  }

  private static String[] pieces(Pattern separator, String text, int limit) {
    return CheckedText.matching(separator, () -> separator.split(new CheckedText(text), limit));
  }

  private static ArrayData strings(Collection<? extends @Nullable String> values) {
    return new GenericArrayData(
        values.stream()
            .map(text -> "".equals(text) ? UTF8String.EMPTY_UTF8 : UTF8String.fromString(text))
            .toArray());
  }

  static Matcher matcher(UTF8String regex, UTF8String text) {
    return compiled(regex).matcher(new CheckedText(text.toString()));
  }

  private static Pattern compiled(UTF8String regex) {
    try {
      return COMPILED.get(regex.toString());
    } catch (PatternSyntaxException e) {
      throw Arguments.refusal("bad regular expression '" + regex + "': " + e.getDescription(), e);
    }
  }
}
