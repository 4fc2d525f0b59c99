package dev.skep.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;

/** The console's style sheet, scripts and icon. */
final class Assets {
  private static final Map<String, String> TYPES =
      Map.of(
          "/assets/console.css",
          "text/css;charset=utf-8",
          "/assets/console.js",
          "text/javascript;charset=utf-8",
          "/assets/merge.js",
          "text/javascript;charset=utf-8",
          "/assets/icon.svg",
          "image/svg+xml");

  private Assets() {}

  static Optional<WebReply> at(String path) {
    return Optional.ofNullable(TYPES.get(path))
        .map(type -> new WebReply(HttpStatus.OK_200, type, read(path.substring(1))));
  }

  private static String read(String name) {
    try (InputStream file = requireNonNull(Assets.class.getResourceAsStream(name))) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
