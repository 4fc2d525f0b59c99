package dev.skep.session.history;

import dev.skep.api.backend.Usage;
import dev.skep.api.error.ErrorCode;
import dev.skep.session.operation.OperationState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A statement at one moment, with nothing that its redactors would hide. Its components are those
 * of the history's files.
 *
 * @param text null until the redactors have run
 * @param redacted whether they changed the text, or a password in it was masked
 * @param tables those that it reads or changes, once it has been analysed
 * @param stopping whether it has ended for its client, but some of its work has not stopped
 * @param percent null while it has no stages
 * @param cancelledBy who or what stopped it, if it was cancelled or timed out
 */
public record StatementSnapshot(
    String id,
    Account account,
    String sessionId,
    String database,
    @Nullable String text,
    boolean redacted,
    List<String> tables,
    OperationState state,
    boolean stopping,
    @Nullable Integer percent,
    StatementSnapshot.Times times,
    StatementSnapshot.@Nullable Failure error,
    @Nullable String cancelledBy,
    StatementSnapshot.Route route,
    Usage usage,
    @Nullable Long modifiedRows) {
  private static final int LISTED_TEXT = 240;
  private static final int LISTED_TABLES = 20;

  /** As the client was told. */
  public record Failure(int code, String sqlState, String message) {
    public static Failure of(ErrorCode code, String message) {
      return new Failure(code.vendorCode(), code.sqlState(), message);
    }
  }

  /** Where and how it runs. Each part is null until it has been chosen; a command has no engine. */
  public record Route(@Nullable String placement, @Nullable String engine, @Nullable String mode) {}

  /** When each phase began, if it has. */
  public record Times(
      Instant started,
      @Nullable Instant queued,
      @Nullable Instant running,
      @Nullable Instant ended) {
    /** Returns the time from the statement's start to its end, or to now if it has not ended. */
    public Duration elapsed() {
      return between(started, null);
    }

    public Duration compileTime() {
      return between(started, queued);
    }

    public Duration queueTime() {
      return between(queued, running);
    }

    public Duration runTime() {
      return between(running, null);
    }

    private Duration between(@Nullable Instant start, @Nullable Instant next) {
      return start == null
          ? Duration.ZERO
          : Duration.between(
              start, next != null ? next : Objects.requireNonNullElseGet(ended, Instant::now));
    }
  }

  /** Whether any of its work goes on. */
  public boolean active() {
    return stopping || !state.isDone();
  }

  /** Returns only as much as a list shows, since a search holds thousands of these. */
  public StatementSnapshot abridged() {
    return new StatementSnapshot(
        id,
        account,
        sessionId,
        database,
        text == null ? null : StringUtils.abbreviate(text.strip(), LISTED_TEXT),
        redacted,
        tables.stream().limit(LISTED_TABLES).toList(),
        state,
        stopping,
        percent,
        times,
        null,
        cancelledBy,
        route,
        usage,
        modifiedRows);
  }

  /**
   * Returns what became of a statement that was last seen at the given time, by a server that was
   * killed.
   */
  StatementSnapshot cutOff(Instant lastSeen) {
    return state.isDone()
        ? withOutcome(state, times, error)
        : withOutcome(
            OperationState.FAILED,
            new Times(times.started(), times.queued(), times.running(), lastSeen),
            Failure.of(
                ErrorCode.EXECUTION,
                "The server was killed or crashed while the statement was running. If it writes, check whether it took effect."));
  }

  StatementSnapshot withOutcome(OperationState end, Times endTimes, @Nullable Failure reason) {
    return new StatementSnapshot(
        id,
        account,
        sessionId,
        database,
        text,
        redacted,
        tables,
        end,
        false,
        percent,
        endTimes,
        reason,
        cancelledBy,
        route,
        usage,
        modifiedRows);
  }
}
