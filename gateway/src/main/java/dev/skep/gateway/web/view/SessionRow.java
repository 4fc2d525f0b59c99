package dev.skep.gateway.web.view;

import dev.skep.api.state.SessionState;
import dev.skep.session.Session;
import dev.skep.session.operation.Stopper;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session that is open, or has been closed and waits for its statements to stop.
 *
 * @param id which the log has too; it is of no use to a client without the handle's secret
 * @param idleMillis since its client's last call
 * @param running how many of its statements have not ended, or are still stopping
 */
public record SessionRow(
    String id,
    String tenant,
    String user,
    String address,
    String database,
    Instant opened,
    long idleMillis,
    long running,
    boolean closing,
    @Nullable String closedBy) {
  static SessionRow of(Session session, Map<String, Long> runningBySession) {
    SessionState state = session.state();
    return new SessionRow(
        state.id(),
        session.tenant().name(),
        state.user(),
        state.address(),
        state.database(),
        session.opened(),
        session.idleTime().toMillis(),
        runningBySession.getOrDefault(state.id(), 0L),
        session.closedBy().isPresent(),
        session.closedBy().map(Stopper::name).orElse(null));
  }
}
