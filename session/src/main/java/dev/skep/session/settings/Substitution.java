package dev.skep.session.settings;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces <code>${name}</code> in text, again and again, until no known name is left. */
public final class Substitution {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$ ]+)}");

  private final Function<String, Optional<String>> lookup;
  private final int maxDepth;
  private final long maxLength;

  /**
   * Takes its limits from the settings. A name that {@code lookup} does not know stays as typed.
   */
  public Substitution(Function<String, Optional<String>> lookup, Settings limits) {
    long length = limits.get(PolicySettings.MAX_STATEMENT_LENGTH);
    this.lookup = lookup;
    this.maxDepth = limits.get(PolicySettings.SUBSTITUTE_DEPTH);
    this.maxLength = length > 0 ? length : Long.MAX_VALUE;
  }

  public String apply(String text) {
    String current = text;
    for (int depth = 0; depth <= maxDepth; depth++) {
      Optional<String> next = replaceOnce(current);
      if (next.isEmpty()) {
        return checkLength(current);
      }
      current = next.get();
    }
    throw new SkepException(
        ErrorCode.INVALID_STATEMENT,
        "Variable substitution depth is deeper than "
            + maxDepth
            + "; does a variable refer to itself?");
  }

  private Optional<String> replaceOnce(String text) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      Optional<String> value = lookup.apply(reference.group(1));
      if (value.isPresent()) {
        checkLength(result.append(text, copied, reference.start()).append(value.get()));
        copied = reference.end();
      }
    }
    return copied == 0
        ? Optional.empty()
        : Optional.of(result.append(text, copied, text.length()).toString());
  }

  <T extends CharSequence> T checkLength(T text) {
    if (text.length() > maxLength) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "Query length longer than "
              + PolicySettings.MAX_STATEMENT_LENGTH.key()
              + " ("
              + maxLength
              + " characters)");
    }
    return text;
  }
}
