package dev.skep.warehouse.format.container;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;

/** Loads the classes that tables name, from the jars of the session that the thread works for. */
public final class HiveClasses {
  private HiveClasses() {}

  /**
   * Loads a class.
   *
   * @param role what the table uses it as, such as "SerDe"
   */
  public static <T> Class<? extends T> load(String name, Class<T> expected, String role) {
    try {
      return Class.forName(name, true, Thread.currentThread().getContextClassLoader())
          .asSubclass(expected);
    } catch (ClassNotFoundException e) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Cannot find the %s class %s".formatted(role, name), e);
    } catch (ClassCastException | LinkageError e) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Cannot use %s as the %s: %s".formatted(name, role, e), e);
    }
  }
}
