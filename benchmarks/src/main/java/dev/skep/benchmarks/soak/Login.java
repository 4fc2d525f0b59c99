package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.distribution.StockDriver;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who opens a session, and with which settings. */
record Login(String user, Placement placement, Route route) {
  /** A session that connects on first use. The limit allows for a worker that must start first. */
  JdbcClient at(InetSocketAddress server) {
    String url =
        Stream.of(placement.settings(), route.settings())
            .flatMap(settings -> settings.entrySet().stream())
            .map(setting -> setting.getKey() + "=" + setting.getValue())
            .collect(
                Collectors.joining(
                    ";",
                    "jdbc:hive2://%s:%d/default?"
                        .formatted(server.getHostString(), server.getPort()),
                    ""));
    return new JdbcClient(
        user + " on the route " + route,
        () -> StockDriver.connect(url, user),
        Duration.ofMinutes(3));
  }
}
