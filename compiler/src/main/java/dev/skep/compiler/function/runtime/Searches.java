package dev.skep.compiler.function.runtime;

import dev.skep.api.runtime.CurrentStatement;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * The functions whose time is the product of two strings' lengths. The libraries' versions are
 * faster, but reach no checkpoint, so they get only the strings that cannot take long.
 */
public final class Searches {
  /** This many comparisons take about a second at worst. */
  private static final long QUICK = 1L << 30;

  /** Looking for so few characters is about as quick as reading the text. */
  private static final int SHORT = 16;

  private Searches() {}

  static boolean isQuick(int textLength, int wantedLength) {
    return wantedLength <= SHORT || (long) textLength * wantedLength <= QUICK;
  }

  /** As {@link String#indexOf(String, int)}. */
  static int next(String text, String wanted, int from) {
    if (isQuick(text.length(), wanted.length())) {
      return text.indexOf(wanted, from);
    }
    return firstMatch(text, wanted, Math.max(0, from), 1);
  }

  /** As {@link String#lastIndexOf(String, int)}. */
  static int previous(String text, String wanted, int from) {
    if (isQuick(text.length(), wanted.length())) {
      return text.lastIndexOf(wanted, from);
    }
    return firstMatch(text, wanted, Math.min(from, text.length() - wanted.length()), -1);
  }

  private static int firstMatch(String text, String wanted, int from, int step) {
    for (int at = from; at >= 0 && at <= text.length() - wanted.length(); at += step) {
      CurrentStatement.checkpoint();
      if (text.startsWith(wanted, at)) {
        return at;
      }
    }
    return -1;
  }

  /** As {@link String#replace(CharSequence, CharSequence)}, for a search string of some length. */
  static String replace(String text, String wanted, String replacement) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int at = next(text, wanted, 0); at >= 0; at = next(text, wanted, done)) {
      result.append(text, done, at).append(replacement);
      done = at + wanted.length();
    }
    return result.append(text, done, text.length()).toString();
  }

  /** Implements {@code levenshtein}. */
  public static int editDistance(UTF8String left, UTF8String right) {
    if ((long) left.numBytes() * right.numBytes() <= QUICK >> 10) {
      return left.levenshteinDistance(right);
    }
    int[] columns = right.toString().codePoints().toArray();
    // Each entry is the distance from what has been read of the left to that prefix of the right.
    int[] distances = new int[columns.length + 1];
    Arrays.setAll(distances, length -> length);
    left.toString()
        .codePoints()
        .forEach(
            character -> {
              CurrentStatement.checkpoint();
              int diagonal = distances[0]++;
              for (int column = 0; column < columns.length; column++) {
                int replaced = diagonal + (columns[column] == character ? 0 : 1);
                diagonal = distances[column + 1];
                distances[column + 1] =
                    Math.min(replaced, 1 + Math.min(diagonal, distances[column]));
              }
            });
    return distances[columns.length];
  }
}
