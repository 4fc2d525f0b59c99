package dev.skep.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.WebClient;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The console's pages in a browser. */
@Tag("browser")
class BrowserTest {
  private static Browser browser;

  private final SkepServer server = SkepServer.shared();
  private final String user = "user_" + UUID.randomUUID();
  private final WebClient web = server.web().as(user);

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @AfterEach
  void theBrowserHasNoComplaint() {
    browser.resize(1280);
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void thePlanIsDrawnAndEveryPageFitsANarrowWindow() {
    try (Sql sql = Sql.connect(server.url(), user)) {
      StarTables.create(sql);
      String text = StarTables.QUERY + " -- <script>alert(1)</script>";
      sql.execute(text);
      String id = web.statementId("JOIN months");

      browser.visit(web, "/");
      browser.find("a[href$='" + id + "']").click();
      browser.awaitText("#text pre", text);
      browser.awaitText(".SCAN.marked", "sales", "3 of 4 partitions pruned");
      assertThat(browser.find("#operator-2").isDisplayed()).isFalse();
      browser.find(".MAP_JOIN").click();
      browser.awaitText("#operator-2", "why: map join");

      String session = web.json("/api/sessions").at("/sessions/0/id").asText();
      for (int width : List.of(920, 375)) {
        browser.resize(width);
        browser.visit(web, "/");
        assertThat(browser.find(".sql").getSize().getWidth()).isGreaterThan(width * 3 / 4);
        for (String path :
            List.of(
                "/",
                "/statements/" + id,
                "/sessions",
                "/sessions/" + session,
                "/workers",
                "/server",
                "/settings")) {
          browser.visit(web, path);
          assertThat(
                  browser
                      .driver()
                      .executeScript(
                          "return [document.documentElement, ...document.querySelectorAll('section')].filter(part => part.scrollWidth > part.clientWidth).length"))
              .as(path + " at " + width)
              .isEqualTo(0L);
        }
      }
      browser.find("#filter").sendKeys("webui.max.historic");
      assertThat(browser.find("main").getText())
          .contains("hive.server2.webui.max.historic.queries")
          .doesNotContain("hive.execution.engine");
    }
  }

  @Test
  void aRefreshKeepsTheFocusTheSelectionAndTheButtonUnderThePointer() throws TException {
    try (Gate gate = new Gate();
        ThriftClient client = ThriftClient.connect(server, user)) {
      TSessionHandle session = client.open(Map.of());
      client.run(session, Gate.DEFINITION);
      TOperationHandle first = client.start(session, "SELECT 'first', " + gate.whileRunning());
      String row = "#running [data-key='" + web.statementId("first") + "']";
      browser.visit(web, "/?user=" + user);
      browser.find("[name=text]").sendKeys("half typed");
      WebElement link = browser.find(row + " a");
      WebElement cancel = browser.find(row + " button");
      browser
          .driver()
          .executeScript(
              "arguments[0].focus(); getSelection().selectAllChildren(document.querySelector('#recent .sql'))",
              link);

      client.start(session, "SELECT 'second', " + gate.whileRunning());
      browser.awaitText("#running tbody tr", "second");
      assertThat(browser.driver().switchTo().activeElement()).isEqualTo(link);
      assertThat(browser.driver().executeScript("return getSelection().toString()"))
          .isEqualTo(Gate.DEFINITION);
      assertThat(browser.find("[name=text]").getDomProperty("value")).isEqualTo("half typed");

      new Actions(browser.driver()).moveToElement(cancel).perform();
      int x = cancel.getRect().getX() + 20;
      int y = cancel.getRect().getY() + 10;
      Supplier<Object> pointedAt =
          () ->
              browser
                  .driver()
                  .executeScript(
                      "return document.elementFromPoint(arguments[0], arguments[1]).closest('button')",
                      x,
                      y);
      client.start(session, "SELECT 'third', " + gate.whileRunning());
      browser.awaitText("#running", "third");
      assertThat(pointedAt.get()).isEqualTo(cancel);

      client.cancel(first);
      browser.awaitText("#running", "Cancelled");
      assertThat(pointedAt.get()).isNull();
    }
  }
}
