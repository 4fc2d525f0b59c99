package dev.skep.gateway.web.view;

import dev.skep.api.backend.Tenant;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.session.Session;
import dev.skep.session.activity.HistorySettings;
import dev.skep.session.activity.StatementHistory;
import dev.skep.session.history.Account;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.StatementSearch;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.Stopper;
import dev.skep.session.settings.KnownSettings;
import dev.skep.worker.pool.WorkerSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Everything that the console shows or does for one viewer. Nothing leaves here that is not theirs
 * to see.
 */
public final class ConsoleData {
  private static final Logger LOG = LoggerFactory.getLogger(ConsoleData.class);

  /** The list with no search has this many statements, unless one user's may be more. */
  private static final int MOST_RECENT = 500;

  private static final int MOST_OF_A_SESSION = 100;

  private final Map<String, Boolean> overseenTenants = new HashMap<>();
  private final ServerParts parts;
  private final Viewer viewer;

  public ConsoleData(ServerParts parts, Viewer viewer) {
    this.parts = parts;
    this.viewer = viewer;
  }

  /**
   * The statements that work, and a page of those that have ended.
   *
   * @param search the parameters that were given
   * @param previous the query string of the page before, if there is one
   * @param next likewise
   */
  public record Statements(
      List<StatementRow> running,
      List<StatementRow> recent,
      Map<String, String> search,
      @Nullable String previous,
      @Nullable String next) {}

  /** The open and the closing sessions, newest first. */
  public record Sessions(List<SessionRow> sessions) {}

  /**
   * One session.
   *
   * @param settings those in which it differs from a new one
   */
  public record SessionPage(
      SessionRow session, List<StatementRow> statements, List<SettingRow> settings) {}

  /** The workers, oldest first. */
  public record Workers(List<WorkerRow> workers) {}

  public Viewer viewer() {
    return viewer;
  }

  /**
   * Searches the history. With no parameters it gives each user's latest statements.
   *
   * @throws BadParameterException naming the parameter
   */
  public Statements statements(SearchParameters parameters) {
    boolean searches = !parameters.values().isEmpty();
    int ofEachUser = parts.configuration().settings().get(HistorySettings.KEPT);
    StatementSearch search =
        searches
            ? parameters.toSearch(this::sees)
            : latest(
                this::sees,
                statement -> true,
                Instant.MIN,
                Math.max(MOST_RECENT, ofEachUser),
                ofEachUser);
    StatementSearch.Result found = history().search(search);
    return new Statements(
        StatementRow.of(found.active()),
        StatementRow.of(found.ended()),
        parameters.values(),
        search.offset() > 0
            ? parameters.from(Math.max(0, search.offset() - search.limit())).orElse(null)
            : null,
        searches && found.hasMore()
            ? parameters.from(search.offset() + search.limit()).orElse(null)
            : null);
  }

  private static StatementSearch latest(
      Predicate<Account> accounts,
      Predicate<StatementSnapshot> condition,
      Instant since,
      int limit,
      int ofEachUser) {
    return new StatementSearch(
        accounts,
        condition,
        since,
        StatementSearch.Key.TIME,
        StatementSearch.Direction.DESC,
        0,
        Math.min(limit, StatementSearch.LARGEST_OFFSET),
        ofEachUser);
  }

  public Optional<StatementPage> statement(String queryId) {
    return findStatement(queryId)
        .map(found -> StatementPage.of(found, findSession(found.statement().sessionId())));
  }

  /** Cancels a statement unless it has ended or begun to commit, and returns its new state. */
  public Optional<StatementRow> cancel(String queryId) {
    return findStatement(queryId)
        .map(
            before -> {
              LOG.info("{} cancels {} in the console", viewerName(), queryId);
              history().cancel(queryId, Stopper.inConsole(viewerName()));
              return StatementRow.of(history().find(queryId).orElse(before).statement());
            });
  }

  public Sessions sessions() {
    Map<String, Long> running = runningBySession();
    return new Sessions(
        visibleSessions()
            .sorted(Comparator.comparing(Session::opened).reversed())
            .map(session -> SessionRow.of(session, running))
            .toList());
  }

  public Optional<SessionPage> session(String id) {
    return findSession(id)
        .map(
            session ->
                new SessionPage(
                    SessionRow.of(session, runningBySession()),
                    statementsOf(session),
                    SettingsPage.changedIn(session, parts.configuration().known())));
  }

  /** Closes a session, which cancels its statements, and returns its last state. */
  public Optional<SessionRow> close(String id) {
    return findSession(id)
        .map(
            session -> {
              LOG.info("{} closes session {} in the console", viewerName(), id);
              SessionRow last = SessionRow.of(session, runningBySession());
              session.close(Stopper.inConsole(viewerName()));
              return last;
            });
  }

  /**
   * Lists the workers that the viewer's statements may use, or whose tenant the viewer administers.
   */
  public Workers workers() {
    Set<String> ownSessions =
        visibleSessions()
            .map(session -> WorkerSummary.ownerOfSession(session.state().id()))
            .collect(Collectors.toSet());
    return new Workers(
        parts.workers().get().stream()
            .filter(
                worker ->
                    viewer.oversees(worker.tenant().name(), worker.tenant().settings())
                        || ownSessions.contains(worker.owner())
                        || mayUse(worker))
            .map(WorkerRow::of)
            .toList());
  }

  /**
   * Returns the settings of a new session of the viewer's, or the server's for an administrator.
   */
  public SettingsPage settings() {
    Settings server = parts.configuration().settings();
    KnownSettings known = parts.configuration().known();
    return viewer.oversees("", server)
        ? SettingsPage.of("", server, known)
        : ownTenant("")
            .map(tenant -> SettingsPage.of(tenant.name(), tenant.settings(), known))
            .orElse(SettingsPage.NONE);
  }

  public Optional<SettingsPage> settingsOfSession(String id) {
    return findSession(id).map(session -> SettingsPage.of(session, parts.configuration().known()));
  }

  private boolean mayUse(WorkerSummary worker) {
    String tenant = worker.tenant().name();
    return viewer instanceof Viewer.User user
        && (worker.owner().isEmpty()
            || worker.owner().equals(WorkerSummary.ownerOfUser(user.name())))
        && ownTenant(tenant).filter(own -> own.name().equals(tenant)).isPresent();
  }

  /** Returns the tenant that the viewer would get by asking for that name, or empty if refused. */
  private Optional<Tenant> ownTenant(String wanted) {
    try {
      return viewer instanceof Viewer.User user
          ? Optional.of(parts.tenants().of(user.name(), wanted))
          : Optional.empty();
    } catch (SkepException refused) {
      return Optional.empty();
    }
  }

  private List<StatementRow> statementsOf(Session session) {
    StatementSearch.Result found =
        history()
            .search(
                latest(
                    accountOf(session)::equals,
                    statement -> statement.sessionId().equals(session.state().id()),
                    session.opened(),
                    MOST_OF_A_SESSION,
                    MOST_OF_A_SESSION));
    return StatementRow.of(
        Stream.concat(found.active().stream(), found.ended().stream())
            .sorted(
                Comparator.comparing(
                    statement -> statement.times().started(), Comparator.reverseOrder()))
            .toList());
  }

  private static Account accountOf(Session session) {
    return new Account(session.tenant().name(), session.state().user());
  }

  private Optional<StatementRecord> findStatement(String queryId) {
    return history().find(queryId).filter(found -> sees(found.statement().account()));
  }

  /** The history outlives a tenant's settings, so its administrators are those of today. */
  private boolean sees(Account account) {
    return viewer.is(account.user())
        || overseenTenants.computeIfAbsent(
            account.tenant(),
            tenant ->
                viewer.oversees(
                    tenant,
                    parts.tenants().settingsOf(tenant).orElse(parts.configuration().settings())));
  }

  private Stream<Session> visibleSessions() {
    return parts.sessions().all().stream()
        .filter(session -> viewer.sees(session.tenant(), session.state().user()));
  }

  private Optional<Session> findSession(String id) {
    return visibleSessions().filter(session -> session.state().id().equals(id)).findAny();
  }

  private Map<String, Long> runningBySession() {
    return history().active().stream()
        .collect(Collectors.groupingBy(StatementSnapshot::sessionId, Collectors.counting()));
  }

  private StatementHistory history() {
    return parts.sessions().history();
  }

  private String viewerName() {
    return viewer instanceof Viewer.User user ? user.name() : "a visitor";
  }
}
