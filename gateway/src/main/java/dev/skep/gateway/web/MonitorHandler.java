package dev.skep.gateway.web;

import dev.skep.gateway.metrics.ServerMetrics;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * The routes that probes and Prometheus ask. They need no login, so they name no user, tenant or
 * table.
 */
final class MonitorHandler extends Handler.Abstract {
  private final Supplier<Readiness> readiness;
  private final ServerMetrics metrics;

  MonitorHandler(Supplier<Readiness> readiness, ServerMetrics metrics) {
    this.readiness = readiness;
    this.metrics = metrics;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    Optional<WebReply> reply = replyTo(Request.getPathInContext(request));
    reply
        .map(found -> WebReply.isRead(request) ? found : WebReply.onlyFor("GET, HEAD"))
        .ifPresent(found -> found.send(response, callback));
    return reply.isPresent();
  }

  private Optional<WebReply> replyTo(String path) {
    return switch (path) {
      case "/health" -> Optional.of(WebReply.line(HttpStatus.OK_200, "ok"));
      case "/ready" -> Optional.of(ready(readiness.get()));
      case "/metrics" ->
          Optional.of(
              new WebReply(HttpStatus.OK_200, ServerMetrics.CONTENT_TYPE, metrics.scrape()));
      default -> Optional.empty();
    };
  }

  private static WebReply ready(Readiness now) {
    return WebReply.line(
        now == Readiness.READY ? HttpStatus.OK_200 : HttpStatus.SERVICE_UNAVAILABLE_503,
        now.word());
  }
}
