package dev.skep.api.settings;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.time.DateTimeException;

/** The declaration of one setting. The default is text, written as a user would write it. */
public record Setting<T>(
    String key, ValueType<T> type, String defaultText, Scope scope, String help) {

  public static <T> Setting<T> server(
      String key, ValueType<T> type, String defaultText, String help) {
    return new Setting<>(key, type, defaultText, Scope.SERVER, help);
  }

  public static <T> Setting<T> engine(
      String key, ValueType<T> type, String defaultText, String help) {
    return new Setting<>(key, type, defaultText, Scope.ENGINE, help);
  }

  public static <T> Setting<T> session(
      String key, ValueType<T> type, String defaultText, String help) {
    return new Setting<>(key, type, defaultText, Scope.SESSION, help);
  }

  /**
   * Reads a value.
   *
   * @throws SkepException naming the key and what it takes, if the text is not a value
   */
  public T parse(String text) {
    try {
      return type.parser().apply(text.strip());
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new SkepException(
          ErrorCode.INVALID_SETTING,
          "%s expects %s, but got '%s'".formatted(key, type.description(), text),
          e);
    }
  }
}
