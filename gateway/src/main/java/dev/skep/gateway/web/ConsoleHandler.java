package dev.skep.gateway.web;

import dev.skep.api.security.Administrators;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.gateway.auth.Login;
import dev.skep.gateway.http.LoginHandler;
import dev.skep.gateway.web.view.BadParameterException;
import dev.skep.gateway.web.view.ConsoleData;
import dev.skep.gateway.web.view.SearchParameters;
import dev.skep.gateway.web.view.ServerParts;
import dev.skep.gateway.web.view.Viewer;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * The console's routes. Each page has its data as JSON under {@code /api}, where its buttons post
 * too.
 */
final class ConsoleHandler extends Handler.Abstract {
  private static final Pattern ROUTE =
      Pattern.compile("(?<api>/api)?/(?<section>[a-z]*)(/(?<id>[\\w-]+)(/(?<action>[a-z]+))?)?/?");
  private static final String NOT_FOUND =
      "There is nothing here. A statement or session may have ended too long ago, or be another user's.";

  private final Settings server;
  private final boolean admitsVisitors;
  private final Supplier<Readiness> readiness;
  private final Supplier<Optional<ServerParts>> parts;

  /** What a route gives, and the template that shows it. */
  private record Found(String template, String title, Object data) {}

  ConsoleHandler(
      Settings server,
      Authenticator authenticator,
      Supplier<Readiness> readiness,
      Supplier<Optional<ServerParts>> parts) {
    this.server = server;
    this.admitsVisitors = ConsoleGate.admitsVisitors(server, authenticator);
    this.readiness = readiness;
    this.parts = parts;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = Request.getPathInContext(request);
    Assets.at(path)
        .or(() -> parts.get().map(started -> answer(request, path, started)))
        .orElseGet(ConsoleHandler::starting)
        .send(response, callback);
    return true;
  }

  private static WebReply starting() {
    return WebReply.line(HttpStatus.SERVICE_UNAVAILABLE_503, "Skep is starting")
        .with(HttpHeader.RETRY_AFTER, "2");
  }

  /** Identifies the viewer. A request that bypassed the login is a visitor's. */
  private Viewer viewerOf(Request request) {
    String user = Optional.ofNullable(LoginHandler.loginOf(request)).map(Login::user).orElse(null);
    return user == null
        ? new Viewer.Visitor(admitsVisitors)
        : new Viewer.User(user, Administrators.include(user, server));
  }

  private WebReply answer(Request request, String path, ServerParts started) {
    ConsoleData data = new ConsoleData(started, viewerOf(request));
    try {
      return route(request, path, started, data);
    } catch (BadParameterException e) {
      return problem(HttpStatus.BAD_REQUEST_400, String.valueOf(e.getMessage()), path, data);
    }
  }

  private WebReply route(Request request, String path, ServerParts started, ConsoleData data) {
    if (path.equals(ConsoleGate.LOGIN_PATH)) {
      return WebReply.line(HttpStatus.SEE_OTHER_303, "Logged in").with(HttpHeader.LOCATION, "/");
    }
    Matcher route = ROUTE.matcher(path);
    if (!route.matches()) {
      return notFound(path, data);
    }
    String section = route.group("section").isEmpty() ? "statements" : route.group("section");
    String id = route.group("id");
    boolean isJson = route.group("api") != null;
    if (isJson && route.group("action") != null) {
      return HttpMethod.POST.is(request.getMethod())
          ? act(section + "/" + route.group("action"), id, data)
              .map(done -> Pages.json(HttpStatus.OK_200, done))
              .orElseGet(() -> notFound(path, data))
          : WebReply.onlyFor("POST");
    } else if (!WebReply.isRead(request)) {
      return WebReply.onlyFor("GET, HEAD");
    }
    Optional<Found> found =
        route.group("action") != null
            ? Optional.empty()
            : id == null ? list(section, request, started, data) : item(section, id, data);
    return found
        .map(
            page ->
                isJson
                    ? Pages.json(HttpStatus.OK_200, page.data())
                    : Pages.html(
                        HttpStatus.OK_200,
                        page.template(),
                        new Pages.Frame(page.title(), section, data.viewer(), readiness.get()),
                        page.data()))
        .orElseGet(() -> notFound(path, data));
  }

  private Optional<Found> list(
      String section, Request request, ServerParts started, ConsoleData data) {
    return switch (section) {
      case "statements" ->
          Optional.of(
              new Found(
                  section,
                  "Statements",
                  data.statements(new SearchParameters(request.getHttpURI().getQuery()))));
      case "server" ->
          Optional.of(
              new Found(
                  section,
                  "Server",
                  ServerPage.of(readiness.get(), started.urls(Request.getServerName(request)))));
      case "sessions" -> Optional.of(new Found(section, "Sessions", data.sessions()));
      case "workers" -> Optional.of(new Found(section, "Workers", data.workers()));
      case "settings" -> Optional.of(new Found(section, "Settings", data.settings()));
      default -> Optional.empty();
    };
  }

  private static Optional<Found> item(String section, String id, ConsoleData data) {
    return switch (section) {
      case "statements" ->
          data.statement(id).map(found -> new Found("statement", "Statement", found));
      case "sessions" -> data.session(id).map(found -> new Found("session", "Session", found));
      case "settings" ->
          data.settingsOfSession(id).map(found -> new Found("settings", "Settings", found));
      default -> Optional.empty();
    };
  }

  private static Optional<?> act(String action, String id, ConsoleData data) {
    return switch (action) {
      case "statements/cancel" -> data.cancel(id);
      case "sessions/close" -> data.close(id);
      default -> Optional.empty();
    };
  }

  /** Returns 404, which is also the answer for another user's statement or session. */
  private WebReply notFound(String path, ConsoleData data) {
    return problem(HttpStatus.NOT_FOUND_404, NOT_FOUND, path, data);
  }

  private WebReply problem(int status, String message, String path, ConsoleData data) {
    Map<String, String> error = Map.of("error", message);
    String title = status == HttpStatus.NOT_FOUND_404 ? "Not found" : "Bad request";
    return path.startsWith("/api/")
        ? Pages.json(status, error)
        : Pages.html(
            status,
            "problem",
            new Pages.Frame(title, "problem", data.viewer(), readiness.get()),
            error);
  }
}
