package dev.skep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Asks a web port over HTTP, with the same headers each time. */
public record WebClient(HttpClient client, URI base, Map<String, String> headers) {
  private static final HttpClient PLAIN = HttpClient.newHttpClient();

  public static WebClient at(int port) {
    return new WebClient(PLAIN, URI.create("http://127.0.0.1:" + port), Map.of());
  }

  /**
   * Below the ports that the system hands out, so that no other socket gets it before the server
   * does.
   */
  public static int freePort() {
    return ThreadLocalRandom.current()
        .ints(12_000, 20_000)
        .filter(WebClient::isFree)
        .findFirst()
        .orElseThrow();
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }

  public WebClient as(String user) {
    return as(user, "any");
  }

  public WebClient as(String user, String password) {
    return with(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
  }

  public WebClient with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new WebClient(client, base, more);
  }

  public HttpResponse<String> get(String path) {
    return send("GET", path);
  }

  /** As the console's buttons do. */
  public HttpResponse<String> post(String path) {
    return with("X-XSRF-Header", "true").send("POST", path);
  }

  public JsonNode json(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    try {
      return new ObjectMapper().readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The id of the newest statement whose text begins with something that holds these words. */
  public String statementId(String words) {
    return json("/api/statements").findParents("beginning").stream()
        .filter(row -> row.get("beginning").asText().contains(words))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No statement has " + words))
        .get("id")
        .asText();
  }

  public HttpResponse<String> send(String method, String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(base.resolve(path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(Duration.ofMinutes(2));
    headers.forEach(request::header);
    return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  /** The value of one series of {@code /metrics}, named with its labels. */
  public double metric(String name) {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findAny()
        .orElseThrow();
  }

  /** The page of the statement that {@link #statementId} finds. */
  public JsonNode statement(String words) {
    return json("/api/statements/" + statementId(words));
  }
}
