package dev.skep.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.WebClient;
import dev.skep.integration.auth.JwtIssuer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** An operator's tasks from end to end, in a browser that logs in with a JWT. */
@Tag("browser")
class OperatorTest {
  private static final String RUNAWAY =
      "SELECT count(*) FROM numbers a CROSS JOIN numbers b CROSS JOIN numbers c WHERE a.n + b.n + c.n < 0";
  private static final JwtIssuer ISSUER = new JwtIssuer();

  private static SkepServer server;
  private static Browser browser;

  @BeforeAll
  static void start() {
    server =
        SkepServer.builder()
            .withWebPort()
            .setAll(ISSUER.serverSettings())
            .set("hive.server2.authentication", "JWT")
            .set("hive.server2.transport.mode", "http")
            .set("hive.server2.thrift.http.port", "0")
            .set("hive.server2.enable.doAs", "false")
            .set("hive.users.in.admin.role", "olga")
            .set("skep.audit.file", "audit.jsonl")
            .start();
    browser = new Browser();
    try (Sql bob = connect("bob")) {
      bob.execute(
          "CREATE TABLE numbers AS SELECT n FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(19999), ' ')) p AS n, x");
    }
  }

  @AfterAll
  static void stop() {
    try (ISSUER) {
      browser.close();
      server.close();
    }
  }

  private static String token(String user) {
    return ISSUER.token(user, Duration.ofHours(1));
  }

  private static WebClient web(String user) {
    return server.web().with("Authorization", "Bearer " + token(user));
  }

  /** Connects with the URL that the console gives. */
  private static Sql connect(String user) {
    return Sql.connect(
        web(user).json("/api/server").at("/urls/0").asText() + ";jwt=" + token(user), user);
  }

  private static void visitAs(String user, String path) {
    browser.driver().executeCdpCommand("Network.clearBrowserCookies", Map.of());
    browser.sendHeaders(Map.of("Authorization", "Bearer " + token(user)));
    browser.visit(server.web(), path);
  }

  private static CompletableFuture<SQLException> startRunaway(Sql sql, String name) {
    return CompletableFuture.supplyAsync(
            () -> sql.error("/* " + name + " */ " + RUNAWAY), work -> new Thread(work).start())
        .orTimeout(5, TimeUnit.MINUTES);
  }

  @Test
  void aRunawayIsFoundAndCancelledAndItsSessionClosed() {
    Sql bob = connect("bob");
    CompletableFuture<SQLException> failure = startRunaway(bob, "by mistake");

    visitAs("olga", "/");
    browser.find("[name=user]").sendKeys("bob" + Keys.ENTER);
    browser.awaitText("#recent h2", "History");
    browser.awaitText("#running", "by mistake", "Running");
    browser.find("#running .sql").click();
    browser.awaitText("#usage", "server", "spark", "default.numbers");
    browser.awaitText("#plan", "Join");
    Browser.eventually(
        () -> assertThat(browser.find("[data-key=rows] dd").getText()).isNotEqualTo("0"));

    browser.confirm("#summary button");
    assertThat(failure.join().getMessage()).contains("Cancelled by olga in the console");
    browser.awaitText("#summary", "Cancelled by", "olga in the console");
    assertThat(browser.find("#stages").getText()).doesNotContain("running");

    browser.find("[data-key=session] a").click();
    browser.awaitText("h1", "Session");
    browser.confirm("#summary button");
    browser.awaitText("#sessions", "No session is open");
    assertThat(bob.error("SELECT 1").getMessage())
        .contains("Invalid SessionHandle", "closed by olga in the console");
  }

  @Test
  void aResultThatIsLostDuringItsFetchHasFailedEverywhere() throws IOException, SQLException {
    try (Sql bob = connect("bob");
        Statement statement = bob.connection().createStatement()) {
      ResultSet rows =
          statement.executeQuery("SELECT repeat(md5(string(n)), 10) lost FROM numbers");
      String id = web("bob").statementId("lost");
      try (Stream<Path> scratch = Files.walk(server.dataDirectory().resolve("scratch"))) {
        for (Path file :
            scratch
                .filter(path -> path.toString().contains(id))
                .filter(Files::isRegularFile)
                .toList()) {
          Files.delete(file);
        }
      }
      assertThatThrownBy(() -> Sql.rows(rows)).hasStackTraceContaining("read the results");

      visitAs("bob", "/statements/" + id);
      browser.awaitText("main", "Failed", "read the results", "TableScan");
      assertThat(web("bob").json("/api/statements?text=" + id).findValuesAsText("id")).hasSize(1);
      assertThat(server.web().metric("skep_results_lost_total")).isEqualTo(1);
      assertThat(server.web().metric("skep_statement_duration_seconds_count{outcome=\"failed\"}"))
          .isZero();
      assertThat(server.dataDirectory().resolve("logs/audit.jsonl"))
          .content()
          .containsPattern(id + ".*read the results.*FAILED");
    }
  }

  @Test
  void aStalledPageSaysSoAndRecovers() throws IOException, InterruptedException {
    visitAs("olga", "/server");
    browser.awaitText("main", "Ready", "auth=jwt");
    signal("-STOP");
    try {
      browser.awaitText("#notice", "stale", "UTC");
    } finally {
      signal("-CONT");
    }
    Browser.eventually(() -> assertThat(browser.find("#notice").getText()).isEmpty());
  }

  private static void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill " + name + " " + server.pid()).start().waitFor())
        .isZero();
  }

  @Test
  void theHistoryIsSearchedAfterTheServerWasKilled() {
    Sql cleo = connect("cleo");
    cleo.execute("SELECT max(n) largest FROM numbers");
    CompletableFuture<SQLException> failure = startRunaway(cleo, "cut off");
    Browser.eventually(
        () ->
            assertThat(web("cleo").statement("cut off").at("/statement/state").asText())
                .isEqualTo("RUNNING"));
    Path running =
        server
            .dataDirectory()
            .resolve("history/running/" + web("cleo").statementId("cut off") + ".jsonl");
    Browser.eventually(() -> assertThat(running).content().contains("RUNNING"));
    server.kill();
    failure.join();
    server = server.restart();

    visitAs("olga", "/");
    browser.find("[name=table]").sendKeys("NUMBERS");
    browser.find("[name=user]").sendKeys("cleo" + Keys.ENTER);
    browser.awaitText("#recent h2", "History");
    browser.awaitText("#recent tbody tr", "cut off", "Failed");
    browser.find("#recent .sql").click();
    browser.awaitText(".problem", "The server was killed");

    visitAs("cleo", "/?state=finished");
    assertThat(browser.find("#recent").getText()).doesNotContain("bob");
    browser.find("#recent .sql").click();
    browser.awaitText("main", "largest", "TableScan", "Completed executing", "20,000");
    assertThat(web("bob").json("/api/statements?user=cleo").get("recent")).isEmpty();
  }
}
