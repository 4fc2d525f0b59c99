package dev.skep.session.operation;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Query ids, which begin with the second in which their statements arrived. */
public final class QueryIds {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("'skep_'yyyyMMddHHmmss'_'").withZone(ZoneOffset.UTC);

  private QueryIds() {}

  static String of(Handle operation) {
    return TIME.format(Instant.now()) + operation;
  }

  /** Empty if the text is no query id. */
  public static Optional<Instant> timeOf(String queryId) {
    try {
      return Optional.of(
          TIME.parse(queryId.substring(0, queryId.lastIndexOf('_') + 1), Instant::from));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
