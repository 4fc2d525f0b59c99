package dev.skep.api.runtime;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.function.Supplier;

/**
 * Text that passes a {@linkplain CurrentStatement#checkpoint checkpoint} now and then as it is
 * read. A regular expression can backtrack over a few characters for years, and reading them is all
 * that it does where Skep can see it.
 */
public final class CheckedText implements CharSequence {
  private static final int READS_BETWEEN_CHECKPOINTS = 4096;

  private final String text;
  private int reads;

  public CheckedText(String text) {
    this.text = text;
  }

  /**
   * Runs a match of a user's regular expression. Java recurses for each repetition of a group, and
   * Spark would end an executor whose stack has overflowed.
   */
  public static <T> T matching(Object regex, Supplier<T> match) {
    try {
      return match.get();
    } catch (StackOverflowError tooDeep) {
      throw new SkepException(
          ErrorCode.EXECUTION,
          ("The regular expression '%s' repeats a group too often for a value of this length."
                  + " A class such as [ab]* has no such limit.")
              .formatted(regex));
    }
  }

  @Override
  public char charAt(int index) {
    if ((++reads & (READS_BETWEEN_CHECKPOINTS - 1)) == 0) {
      CurrentStatement.checkpoint();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
