package dev.skep.benchmarks.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.skep.distribution.StockDriver;
import java.net.URI;
import java.sql.Driver;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server under test. Reports show the label, never the URL, which may hold a password. */
public record ServerUnderTest(String label, String url) {
  public static final String HIVE_PREFIX = "jdbc:hive2://";

  private static final Pattern ARGUMENT =
      Pattern.compile(
          "(?:(?<label>[^=:]+)=)?(?<url>jdbc:(?<protocol>\\w+):(?://(?<address>[^/;?#]+))?.*)");

  /**
   * Reads the {@code [LABEL=]URL} of a HiveServer2. The default label is the URL's host and port.
   */
  public static ServerUnderTest parse(String argument) {
    return parse(argument, List.of(HIVE_PREFIX));
  }

  /**
   * The same for a URL that starts in any of these ways. Without a host, the default label is the
   * protocol.
   */
  public static ServerUnderTest parse(String argument, List<String> prefixes) {
    Matcher parts = ARGUMENT.matcher(argument.strip());
    if (!parts.matches() || prefixes.stream().noneMatch(parts.group("url")::startsWith)) {
      throw new BenchmarkException(
          prefixes.stream()
              .map(prefix -> prefix.replace("//", "//HOST:PORT"))
              .collect(joining(" or ", "Write each server as [LABEL=]", "")));
    }
    String address = requireNonNullElse(parts.group("address"), parts.group("protocol"));
    return new ServerUnderTest(
        requireNonNullElse(parts.group("label"), address), parts.group("url"));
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
