package dev.skep.jdbc.error;

import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import org.jspecify.annotations.Nullable;

/** Errors that arise in the driver. A server's own keep the state and code that it sent. */
public final class SqlErrors {
  private SqlErrors() {}

  public static SQLException cannotConnect(String message, @Nullable Throwable cause) {
    return new SQLNonTransientConnectionException(message, "08001", cause);
  }

  public static SQLException loginRefused(String message, @Nullable Throwable cause) {
    return new SQLInvalidAuthorizationSpecException(message, "28000", cause);
  }

  public static SQLException connectionLost(Throwable cause) {
    return new SQLNonTransientConnectionException(
        "The connection to the server failed: " + describe(cause), "08S01", cause);
  }

  public static SQLException connectionClosed() {
    return new SQLNonTransientConnectionException("The connection is closed", "08003");
  }

  /** The text and state are those of Hive's driver, which programs look for. */
  public static SQLException cancelled() {
    return new SQLException("Query was cancelled.", "01000");
  }

  /** As {@link #cancelled()}, followed by what the server says of it, such as who cancelled. */
  public static SQLException cancelled(String detail) {
    return new SQLException("Query was cancelled. " + detail, "01000");
  }

  public static SQLFeatureNotSupportedException unsupported(String what) {
    return new SQLFeatureNotSupportedException("The driver does not support " + what, "0A000");
  }

  /** A call that is not allowed in the object's present state. */
  public static SQLException misuse(String message) {
    return new SQLNonTransientException(message, "HY010");
  }

  public static SQLException badArgument(String message) {
    return new SQLNonTransientException(message, "HY024");
  }

  public static SQLException badIndex(String kind, int index, int count) {
    return new SQLNonTransientException(
        "There is no " + kind + " " + index + "; there are " + count + ", counted from 1", "07009");
  }

  public static void requireNotNegative(long value, String name) throws SQLException {
    if (value < 0) {
      throw badArgument("The " + name + " must not be negative, but is " + value);
    }
  }

  /** The innermost message, since Thrift's wrappers add only class names. */
  public static String describe(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null && root.getCause().getMessage() != null) {
      root = root.getCause();
    }
    String message = root.getMessage();
    if (root instanceof UnknownHostException) {
      return "unknown host " + message;
    }
    return message == null ? "the server closed the connection" : message;
  }
}
