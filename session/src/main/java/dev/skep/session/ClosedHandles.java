package dev.skep.session;

import static java.util.Objects.requireNonNull;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.session.operation.Handle;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.Stopper;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest sessions and operations that were closed by anybody but their own clients, so that
 * those clients can be told why their handles are invalid.
 */
final class ClosedHandles {
  /**
   * For each kind of handle, so that one session's many operations do not displace the sessions.
   */
  private static final int MOST = 10_000;

  private record Closure(@Nullable String owner, String explanation) {}

  private final Map<Handle, Closure> sessions = new LinkedHashMap<>();
  private final Map<Handle, Closure> operations = new LinkedHashMap<>();

  synchronized void addSession(Session session, List<Operation> open, Stopper stopper) {
    String owner = session.client().owner();
    String explanation = ". The session " + closedBy(stopper);
    put(sessions, session.handle(), new Closure(owner, explanation));
    Closure withSession = new Closure(owner, ". " + invalidSession(session.handle()) + explanation);
    open.forEach(operation -> put(operations, operation.handle(), withSession));
  }

  synchronized void addOperation(Session session, Operation operation, Stopper stopper) {
    put(
        operations,
        operation.handle(),
        new Closure(session.client().owner(), ". The operation " + closedBy(stopper)));
  }

  /** The error begins with Hive's words, which clients look for. */
  synchronized SkepException refuseSession(Handle handle, @Nullable String caller) {
    return refusal(invalidSession(handle), sessions.get(handle), caller);
  }

  synchronized SkepException refuseOperation(Handle handle, @Nullable String caller) {
    return refusal("Invalid OperationHandle: " + handle, operations.get(handle), caller);
  }

  private static String invalidSession(Handle handle) {
    return "Invalid SessionHandle: " + handle;
  }

  private static SkepException refusal(
      String invalid, @Nullable Closure closure, @Nullable String caller) {
    boolean isOwn = closure != null && Objects.equals(closure.owner(), caller);
    return new SkepException(
        ErrorCode.REFUSED, isOwn ? invalid + requireNonNull(closure).explanation() : invalid);
  }

  private static String closedBy(Stopper stopper) {
    return "was closed by "
        + stopper.name()
        + " at "
        + Instant.now().truncatedTo(ChronoUnit.SECONDS);
  }

  private static void put(Map<Handle, Closure> closures, Handle handle, Closure closure) {
    closures.put(handle, closure);
    if (closures.size() > MOST) {
      closures.remove(closures.keySet().iterator().next());
    }
  }
}
