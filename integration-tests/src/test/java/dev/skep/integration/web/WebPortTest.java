package dev.skep.integration.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.api.backend.Tenants;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.gateway.startup.ServerConfiguration;
import dev.skep.gateway.web.WebEndpoint;
import dev.skep.gateway.web.WebSettings;
import dev.skep.gateway.web.view.ServerParts;
import dev.skep.integration.WebClient;
import dev.skep.integration.auth.LdapServer;
import dev.skep.integration.auth.SelfSignedKeys;
import dev.skep.session.SessionManager;
import dev.skep.session.settings.KnownSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The web port in this JVM, with no backend behind it. */
class WebPortTest {
  private static final String PORT = WebSettings.PORT.key();

  private final int port = WebClient.freePort();
  private final WebClient web = WebClient.at(port);

  /** A web port whose server has yet to start. */
  private static final class Started implements AutoCloseable {
    private final ServerConfiguration configuration;
    private final Authenticator authenticator;
    private final WebEndpoint endpoint;
    private final Tenants none =
        (user, wanted) -> {
          throw new SkepException(ErrorCode.REFUSED, "No tenant");
        };
    private final SessionManager sessions;

    Started(Map<String, String> settings) {
      configuration =
          new ServerConfiguration(
              new Settings(settings), KnownSettings.load(), Optional.empty(), Set.of(), List.of());
      authenticator = Authenticator.start(configuration.settings());
      endpoint = WebEndpoint.start(configuration.settings(), authenticator);
      sessions = new SessionManager(configuration.settings(), configuration.known(), none);
    }

    Started serving() {
      endpoint.serve(new ServerParts(configuration, sessions, none, List::of, host -> List.of()));
      return this;
    }

    @Override
    public void close() {
      try (authenticator;
          sessions) {
        endpoint.close();
      }
    }
  }

  private Started start(Map<String, String> settings) {
    return new Started(new Settings(settings).with(PORT, String.valueOf(port)).values());
  }

  @Test
  void itIsHealthyThroughoutAndReadyOnlyBetweenStartAndStop() {
    try (Started server = start(Map.of())) {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> web.get("/health").statusCode() == 200);
      assertThat(answer("/ready")).isEqualTo("503 starting");
      assertThat(answer("/")).isEqualTo("503 Skep is starting");
      assertThat(web.get("/metrics").body()).contains("skep_ready 0");

      server.serving();
      assertThat(answer("/ready")).isEqualTo("200 ready");
      assertThat(web.send("HEAD", "/ready").statusCode()).isEqualTo(200);

      server.endpoint.beginStopping();
      assertThat(answer("/ready")).isEqualTo("503 stopping");
      assertThat(answer("/health")).isEqualTo("200 ok");
    }
  }

  private String answer(String path) {
    HttpResponse<String> response = web.get(path);
    return response.statusCode() + " " + response.body().strip();
  }

  @Test
  void emptyPagesSaySoAndOtherPathsAreNotFound() {
    try (Started server = start(Map.of())) {
      server.serving();

      assertThat(web.get("/").body()).contains("Nothing is running", "No statement has ended yet");
      assertThat(web.get("/sessions").body()).contains("No session is open");
      assertThat(web.get("/workers/").body()).contains("No worker is running");
      assertThat(answer("/api/statements")).startsWith("200 {\"running\":[],\"recent\":[],");
      assertThat(
              Stream.of(
                      "/statements/none",
                      "/api/sessions/none",
                      "/api",
                      "/workers/1",
                      "/assets/other.js",
                      "/pages/layout.html",
                      "/sessions/1/close")
                  .map(web::get))
          .extracting(HttpResponse::statusCode)
          .containsOnly(404);
      assertThat(web.get("/login").statusCode()).isEqualTo(401);
      assertThat(web.as("ana").get("/login").headers().firstValue("Location")).hasValue("/");
    }
  }

  @Test
  void aTakenPortStopsTheServerOnlyIfTheOperatorChoseIt() throws IOException {
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> start(Map.of()))
          .isInstanceOf(SkepException.class)
          .hasMessageContainingAll("127.0.0.1:" + taken.getLocalPort(), "--hiveconf " + PORT);
    }
    try (Started first = new Started(Map.of());
        Started second = new Started(Map.of())) {
      assertThatCode(() -> Stream.of(first, second).forEach(Started::serving))
          .doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"NONE", "NOSASL"})
  void withoutPasswordsTheConsoleIsServedOnlyUnderItsOwnNames(String mode) throws IOException {
    try (Started server =
        start(
            Map.of(
                "hive.server2.authentication", mode, "skep.webui.host.names", "skep.corp.test"))) {
      server.serving();

      for (String host :
          List.of("localhost", "127.0.0.1:" + port, "[::1]:" + port, "SKEP.corp.test")) {
        assertThat(statusLine(host, "/api/sessions")).as(host).contains("200");
      }
      for (String host :
          List.of("rebound.test:" + port, "127.0.0.1.rebound.test", "localhost.rebound.test")) {
        assertThat(statusLine(host, "/api/sessions")).as(host).contains("403");
        assertThat(statusLine(host, "/ready")).as(host).contains("200");
      }
    }
  }

  /** The JDK's client lets nobody choose the Host header. */
  private String statusLine(String host, String path) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket
          .getOutputStream()
          .write(
              ("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8)
          .lines()
          .findFirst()
          .orElseThrow();
    }
  }

  @Test
  void theConsoleIsBehindTheServersLoginAndItsOwnTls()
      throws IOException, GeneralSecurityException {
    WebClient secure =
        new WebClient(
            HttpClient.newBuilder().sslContext(SelfSignedKeys.trustingContext()).build(),
            URI.create("https://localhost:" + port),
            Map.of());
    try (LdapServer ldap = new LdapServer().addPerson("root", "right");
        Started server =
            start(
                new Settings(ldap.serverSettings())
                    .with(
                        Map.of(
                            "hive.users.in.admin.role",
                            "root",
                            "hive.server2.webui.use.ssl",
                            "true",
                            "hive.server2.webui.keystore.path",
                            SelfSignedKeys.STORE.toString(),
                            "hive.server2.webui.keystore.password",
                            SelfSignedKeys.PASSWORD))
                    .values())) {
      server.serving();
      HttpResponse<String> settings = secure.as("root", "right").get("/settings");
      String cookie = settings.headers().firstValue("Set-Cookie").orElseThrow();

      assertThat(settings.body())
          .contains("administrator", "hive.server2.webui.keystore.password")
          .doesNotContain(SelfSignedKeys.PASSWORD);
      assertThat(cookie).contains("Secure", "Path=/");
      assertThat(secure.with("Cookie", cookie.split(";")[0]).get("/api/sessions").statusCode())
          .isEqualTo(200);
      assertThat(
              List.of(
                  secure.get("/"),
                  secure.get("/api/settings"),
                  secure.post("/api/sessions/1/close"),
                  secure.as("root", "wrong").get("/")))
          .extracting(HttpResponse::statusCode)
          .containsOnly(401);
      assertThat(Stream.of("/health", "/ready", "/metrics").map(secure::get))
          .extracting(HttpResponse::statusCode)
          .containsOnly(200);
    }
  }
}
