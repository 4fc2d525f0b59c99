package dev.skep.gateway.web;

import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A whole response of the web port. */
record WebReply(int status, String contentType, String body, Map<HttpHeader, String> headers) {
  /** No script or style runs but the console's own files, and no other site may frame a page. */
  private static final Map<String, String> PROTECTIONS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "X-Frame-Options", "DENY",
          "Referrer-Policy", "no-referrer",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Cache-Control", "no-store");

  WebReply(int status, String contentType, String body) {
    this(status, contentType, body, Map.of());
  }

  static WebReply line(int status, String text) {
    return new WebReply(status, "text/plain;charset=utf-8", text + "\n");
  }

  static WebReply onlyFor(String methods) {
    return line(HttpStatus.METHOD_NOT_ALLOWED_405, "This route takes only " + methods)
        .with(HttpHeader.ALLOW, methods);
  }

  static boolean isRead(Request request) {
    return HttpMethod.GET.is(request.getMethod()) || HttpMethod.HEAD.is(request.getMethod());
  }

  /** Returns this reply with the given header as its only extra one. */
  WebReply with(HttpHeader header, String value) {
    return new WebReply(status, contentType, body, Map.of(header, value));
  }

  void send(Response response, Callback callback) {
    response.setStatus(status);
    PROTECTIONS.forEach(response.getHeaders()::put);
    headers.forEach(response.getHeaders()::put);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
    Content.Sink.write(response, true, body, callback);
  }
}
