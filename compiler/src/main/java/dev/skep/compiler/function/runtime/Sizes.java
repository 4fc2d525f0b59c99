package dev.skep.compiler.function.runtime;

import static dev.skep.compiler.catalyst.SizedCall.FOLDED_BYTES;

import dev.skep.api.runtime.LargeValues;
import java.util.regex.Matcher;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Works out, from a function's arguments, about how many bytes its result will take. Where that
 * needs a pass over the text, a rough upper bound is tried first, and is used if it is small.
 */
public final class Sizes {
  /** What a piece of a string takes beyond its bytes: an object, and a slot in an array. */
  private static final int PIECE_BYTES = 32;

  /** What a tag or a value takes in the tree that a parser builds. */
  private static final int NODE_BYTES = 24;

  private static final int LONGEST_CHARACTER = 4;

  private Sizes() {}

  public static long repeated(UTF8String text, int times) {
    return (long) text.numBytes() * times;
  }

  public static long padded(UTF8String text, int length, UTF8String padding) {
    long bound = (long) length * LONGEST_CHARACTER;
    if (bound <= LargeValues.SMALL_BYTES || padding.numBytes() == 0) {
      return 0;
    }
    return Math.min(
        bound, text.numBytes() + (long) length * padding.numBytes() / padding.numChars());
  }

  public static long replaced(UTF8String text, UTF8String wanted, UTF8String replacement) {
    long growth = Math.max(0, replacement.numBytes() - wanted.numBytes());
    long bound = text.numBytes() + (text.numBytes() / Math.max(1, wanted.numBytes()) + 1) * growth;
    if (bound <= FOLDED_BYTES
        || growth == 0
        || wanted.numBytes() == 0
        || !Searches.isQuick(text.numBytes(), wanted.numBytes())) {
      return bound;
    }
    long size = text.numBytes();
    for (int at = text.find(wanted, 0); at >= 0; at = text.find(wanted, at + wanted.numBytes())) {
      size += growth;
    }
    return size;
  }

  /** A group lies within its match, unless the expression looks ahead or behind. */
  public static long replacedMatches(UTF8String text, UTF8String regex, UTF8String replacement) {
    long length = text.numBytes();
    long groups = count(replacement, "$");
    long copies = groups > 0 && count(regex, "=") > 0 ? groups * (length + 1) : groups;
    double bound = (length + 1.0) * (1 + replacement.numBytes() + copies);
    if (bound <= FOLDED_BYTES) {
      return (long) bound;
    }
    long size = length;
    long limit = LargeValues.limit();
    for (Matcher match = Patterns.matcher(regex, text); size <= limit && match.find(); ) {
      int longest = 0;
      for (int group = 0; groups > 0 && group <= match.groupCount(); group++) {
        longest = Math.max(longest, match.end(group) - match.start(group));
      }
      size += replacement.numBytes() + groups * longest - (match.end() - match.start());
    }
    return Math.max(size, length);
  }

  /** Empty pieces share one object, so each takes only its slot. */
  public static long pieces(UTF8String text, UTF8String regex) {
    long size = text.numBytes();
    if (size * PIECE_BYTES <= FOLDED_BYTES) {
      return size * PIECE_BYTES;
    }
    long limit = LargeValues.limit();
    int start = 0;
    for (Matcher match = Patterns.matcher(regex, text);
        size <= limit && match.find();
        start = match.end()) {
      size += match.start() > start ? PIECE_BYTES : Integer.BYTES;
    }
    return size;
  }

  /** Each pair is a piece, and so are its key and its value. */
  public static long pairs(UTF8String text, UTF8String betweenPairs, UTF8String afterKey) {
    return 2 * pieces(text, betweenPairs);
  }

  public static long words(UTF8String text) {
    return text.numBytes() + PIECE_BYTES * count(text, " \t\n.,;:!?");
  }

  /** Measures JSON, XML or well-known text by the marks that start its nodes. */
  public static long parsed(UTF8String document) {
    long length = document.numBytes();
    return length * NODE_BYTES <= LargeValues.SMALL_BYTES
        ? length
        : length + NODE_BYTES * count(document, "<=,[{");
  }

  public static long joined(ArrayData texts, UTF8String separator) {
    return ValueSize.ofElements(texts, DataTypes.StringType)
        + (long) texts.numElements() * separator.numBytes();
  }

  public static long joined(ArrayData texts, UTF8String separator, UTF8String forNull) {
    return joined(texts, separator)
        + Elements.indexes(texts).filter(texts::isNullAt).count() * forNull.numBytes();
  }

  /** Measures rows that are all made before the first is returned. */
  public static long rows(long count) {
    return Math.min(count, Integer.MAX_VALUE) * NODE_BYTES;
  }

  public static long rows(ArrayData elements) {
    return rows(elements.numElements());
  }

  static long count(UTF8String text, String marks) {
    long count = 0;
    for (int at = 0; at < text.numBytes(); at++) {
      if (marks.indexOf(text.getByte(at)) >= 0) {
        count++;
      }
    }
    return count;
  }
}
