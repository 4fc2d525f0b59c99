package dev.skep.benchmarks.client;

import static java.util.Objects.requireNonNullElse;

import dev.skep.distribution.StockDriver;
import java.net.URI;
import java.sql.Driver;
import java.time.Duration;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server under test. Reports show the label, never the URL, which may hold a password. */
public record ServerUnderTest(String label, String url) {
  private static final Pattern ARGUMENT =
      Pattern.compile("(?:(?<label>[^=:]+)=)?(?<url>jdbc:hive2://(?<address>[^/;?#]+).*)");

  /** Reads {@code [LABEL=]URL}. The default label is the URL's host and port. */
  public static ServerUnderTest parse(String argument) {
    Matcher parts = ARGUMENT.matcher(argument.strip());
    if (!parts.matches()) {
      throw new BenchmarkException("Write each server as [LABEL=]jdbc:hive2://HOST:PORT");
    }
    return new ServerUnderTest(
        requireNonNullElse(parts.group("label"), parts.group("address")), parts.group("url"));
  }

  /** The host and port, without the URL's settings. */
  URI address() {
    return URI.create(url.substring("jdbc:".length()).split("[;?#]", 2)[0]);
  }

  /** A client that connects through Hive's driver, as the user who runs this JVM. */
  public JdbcClient client(Duration timeout) {
    return new JdbcClient(
        label, () -> StockDriver.connect(url, System.getProperty("user.name")), timeout);
  }

  /** The same through another driver. */
  public JdbcClient client(Driver driver, Duration timeout) {
    Properties properties = new Properties();
    properties.setProperty("user", System.getProperty("user.name"));
    return new JdbcClient(label, () -> driver.connect(url, properties), timeout);
  }
}
