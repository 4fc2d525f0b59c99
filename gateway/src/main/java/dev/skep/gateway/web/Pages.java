package dev.skep.gateway.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import dev.skep.gateway.web.view.ConsoleData;
import dev.skep.gateway.web.view.StatementPage;
import dev.skep.gateway.web.view.Viewer;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;

/**
 * Turns views into JSON, or into HTML. A template sees exactly what the JSON holds, and escapes all
 * of it.
 */
final class Pages {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));
  private static final MustacheFactory TEMPLATES =
      new DefaultMustacheFactory("dev/skep/gateway/web/pages");

  /**
   * The formatting functions that templates can call. Each receives text that is already escaped.
   */
  private static final Map<String, Function<String, String>> FORMATS =
      Map.of(
          "duration",
          millis -> DisplayFormats.duration(Duration.ofMillis(Long.parseLong(millis))),
          "clock",
          time -> DisplayFormats.time(Instant.parse(time), Instant.now()),
          "count",
          number -> DisplayFormats.count(Long.parseLong(number)),
          "bytes",
          number -> DisplayFormats.bytes(Long.parseLong(number)),
          "words",
          DisplayFormats::words);

  /** What every page shows around its data. */
  record Frame(String title, String section, Viewer viewer, Readiness readiness) {
    private Map<String, Object> scope() {
      return Map.of(
          "pageTitle",
          title,
          "in-" + section,
          true,
          "while-" + readiness.word(),
          true,
          "viewerName",
          viewer instanceof Viewer.User user ? user.name() : "",
          "viewerSeesAll",
          viewer.isAdministrator());
    }
  }

  private Pages() {}

  static WebReply json(int status, Object data) {
    return new WebReply(status, "application/json", JSON.valueToTree(data).toString());
  }

  static WebReply html(int status, String template, Frame frame, Object data) {
    StringWriter html = new StringWriter();
    TEMPLATES
        .compile(template + ".html")
        .execute(html, new Object[] {FORMATS, frame.scope(), plain(layoutOf(data)), plain(data)});
    return new WebReply(status, "text/html;charset=utf-8", html.toString());
  }

  /** What only the page needs, and is made from its data. */
  private static Map<String, Object> layoutOf(Object data) {
    if (data instanceof StatementPage page && !page.plan().isEmpty()) {
      return Map.of("drawing", PlanDrawing.of(page.plan()));
    }
    return data instanceof ConsoleData.Statements list
        ? Map.of("form", SearchForm.of(list.search()))
        : Map.of();
  }

  private static Object plain(Object view) {
    return JSON.convertValue(view, Map.class);
  }
}
