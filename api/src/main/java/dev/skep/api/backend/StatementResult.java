package dev.skep.api.backend;

import dev.skep.api.result.RowSource;
import dev.skep.api.state.SessionChange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * What a statement produced. The rows can be read until the statement is closed.
 *
 * @param scan present if rows are still being made while the first are read. It completes before
 *     the last row can be read, or fails with the reason why there are no more.
 */
public record StatementResult(
    RowSource rows,
    OptionalLong modifiedRows,
    List<SessionChange> changes,
    Optional<CompletableFuture<Void>> scan) {
  public static StatementResult none() {
    return of(RowSource.of(List.of()));
  }

  public static StatementResult of(RowSource rows) {
    return new StatementResult(rows, OptionalLong.empty(), List.of(), Optional.empty());
  }

  public static StatementResult ofWrite(long rows) {
    return new StatementResult(
        RowSource.of(List.of()), OptionalLong.of(rows), List.of(), Optional.empty());
  }

  /** The same result, whose rows a scan is still making. */
  public StatementResult whileScanning(CompletableFuture<Void> end) {
    return new StatementResult(rows, modifiedRows, changes, Optional.of(end));
  }

  /** The same result, with some earlier changes to the session ahead of its own. */
  public StatementResult after(List<SessionChange> earlier) {
    return new StatementResult(
        rows, modifiedRows, Stream.concat(earlier.stream(), changes.stream()).toList(), scan);
  }
}
