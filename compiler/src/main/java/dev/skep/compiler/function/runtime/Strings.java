package dev.skep.compiler.function.runtime;

import static java.util.Objects.requireNonNull;

import org.apache.commons.codec.language.Soundex;
import org.apache.commons.text.WordUtils;
import org.apache.spark.unsafe.types.ByteArray;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Functions of strings. Positions count characters from 1. */
public final class Strings {

  private static final int LATIN_1_SIZE = 256;

  private Strings() {}

  public static @Nullable UTF8String substring(UTF8String text, long position, long length) {
    if (position != (int) position || length != (int) length) {
      return null;
    }
    return position < 0 && -position > text.numChars()
        ? UTF8String.EMPTY_UTF8
        : text.substringSQL((int) position, (int) length);
  }

  public static byte @Nullable [] slice(byte[] bytes, long position, long length) {
    if (position != (int) position || length != (int) length) {
      return null;
    }
    return -position > bytes.length
        ? ByteArray.EMPTY_BYTE
        : ByteArray.subStringSQL(bytes, (int) position, (int) length);
  }

  public static @Nullable UTF8String padLeft(UTF8String text, int length, UTF8String padding) {
    return canPad(length, padding) ? text.lpad(length, padding) : null;
  }

  public static @Nullable UTF8String padRight(UTF8String text, int length, UTF8String padding) {
    return canPad(length, padding) ? text.rpad(length, padding) : null;
  }

  private static boolean canPad(int length, UTF8String padding) {
    if (padding.numBytes() == 0) {
      return false;
    }
    Arguments.require(length >= 0, "a string cannot be padded to a negative length");

    return true;
  }

  public static UTF8String repeat(UTF8String text, int times) {

    return text.numBytes() == 0 ? text : text.repeat(times);
  }

  /**
   * Implements {@code replace}. As in Hive, an empty search string matches between all characters.
   */
  public static UTF8String replace(UTF8String text, UTF8String wanted, UTF8String replacement) {
    if (!Searches.isQuick(text.numBytes(), wanted.numBytes())) {
      return UTF8String.fromString(
          Searches.replace(text.toString(), wanted.toString(), replacement.toString()));
    }
    return wanted.numBytes() == 0
        ? UTF8String.fromString(text.toString().replace("", replacement.toString()))
        : text.replace(wanted, replacement);
  }

  public static UTF8String capitalized(UTF8String text) {
    return UTF8String.fromString(WordUtils.capitalizeFully(text.toString()));
  }

  public static @Nullable UTF8String soundex(UTF8String text) {
    try {
      return UTF8String.fromString(Soundex.US_ENGLISH.soundex(text.toString()));
    } catch (IllegalArgumentException foreignLetter) {
      return null;
    }
  }

  /** The Latin-1 character for the low 16 bits, or nothing if they or the code are negative. */
  public static UTF8String character(long code) {
    short low = (short) code;
    return code < 0 || low < 0
        ? UTF8String.EMPTY_UTF8
        : UTF8String.fromString(Character.toString(low % LATIN_1_SIZE));
  }

  public static int locate(UTF8String wanted, UTF8String text, int start) {
    if (start < 1 || start - 1 > text.numChars()) {
      return 0;
    }
    return Searches.isQuick(text.numBytes(), wanted.numBytes())
        ? text.indexOf(wanted, start - 1) + 1
        : requireNonNull(find(text, wanted, start, 1));
  }

  /**
   * Finds an occurrence, going forwards from a positive start and backwards from a negative one.
   */
  public static @Nullable Integer find(
      UTF8String within, UTF8String sought, int start, int occurrence) {
    if (occurrence <= 0) {
      return null;
    } else if (start == 0 || Math.abs((long) start) > within.numChars()) {
      return 0;
    }
    String text = within.toString();
    String wanted = sought.toString();
    int step = Integer.signum(start);
    int at =
        (start > 0
                ? text.offsetByCodePoints(0, start - 1)
                : text.offsetByCodePoints(text.length(), start))
            - step;
    for (int found = 0; found < occurrence; found++) {
      at =
          start > 0
              ? Searches.next(text, wanted, at + step)
              : Searches.previous(text, wanted, at + step);
      if (at < 0 || at == text.length()) {
        return 0;
      }
    }
    return text.codePointCount(0, at) + 1;
  }
}
