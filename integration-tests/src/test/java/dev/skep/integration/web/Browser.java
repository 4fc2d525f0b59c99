package dev.skep.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.skep.integration.WebClient;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. The browser and its driver are found on the PATH. */
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final ChromeDriver driver;

  public Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (new UnixSystem().getUid() == 0) {
      // Chromium's sandbox does not start as root.
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .withTimeout(PATIENCE)
                .build(),
            options);
    resize(1280);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    program
                        + " is not on the PATH; install Debian's chromium and chromium-driver"));
  }

  ChromeDriver driver() {
    return driver;
  }

  /** Sets the page's width, which may be less than that of the narrowest window. */
  void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Adds headers to each request from now on, as a proxy that logs users in does. */
  void sendHeaders(Map<String, String> headers) {
    driver.executeCdpCommand("Network.enable", Map.of());
    driver.executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
  }

  public void visit(WebClient web, String path) {
    driver.get(web.base().resolve(path).toString());
  }

  /** Waits for the element, since a page fills in by itself. */
  public WebElement find(String selector) {
    return await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .until(() -> driver.findElement(By.cssSelector(selector)), Objects::nonNull);
  }

  public void awaitText(String selector, String... words) {
    eventually(
        () -> assertThat(driver.findElement(By.cssSelector(selector)).getText()).contains(words));
  }

  /** Presses a button, and says yes to its question. */
  public void confirm(String selector) {
    find(selector).click();
    driver.switchTo().alert().accept();
  }

  static void eventually(Runnable check) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .untilAsserted(check::run);
  }

  /**
   * Such as a script's error, or anything that the content security policy refused, since the last
   * call.
   */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
