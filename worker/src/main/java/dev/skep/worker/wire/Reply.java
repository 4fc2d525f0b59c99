package dev.skep.worker.wire;

import dev.skep.api.backend.Usage;
import dev.skep.api.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a worker can send to the gateway. It ends each {@link Call} with an {@link
 * Answer} or a {@link Failure}, and may send the other kinds before that.
 */
sealed interface Reply
    permits Answer,
        Notice,
        Reply.Failure,
        Reply.Stuck,
        Reply.MayCommit,
        Reply.CancelOthers,
        Reply.Used,
        Reply.ScanEnded {
  /** What a call threw. The exception and its stack trace stay in the worker's log. */
  record Failure(ErrorCode code, String detail) implements Reply {}

  /** Says that the statement was cancelled a good while ago, and still has not stopped. */
  record Stuck() implements Reply {}

  /** Asks whether the statement may commit. The gateway decides, since cancels arrive there. */
  record MayCommit() implements Reply {}

  /** Asks the gateway to cancel other statements. It does so with the rights of this one's user. */
  record CancelOthers(String idOrTag) implements Reply {}

  /** All that the statement has used in the worker so far. */
  record Used(Usage usage) implements Reply {}

  /** Ends a scan that went on after the first rows. It may come while no call is under way. */
  record ScanEnded(@Nullable Failure failure) implements Reply {}
}
