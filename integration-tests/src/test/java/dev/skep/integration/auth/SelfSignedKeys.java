package dev.skep.integration.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A key and certificate for the loopback address, made once for each run. The store serves as its
 * clients' trust store too.
 */
public final class SelfSignedKeys {
  public static final String PASSWORD = "key-store-secret";
  public static final Path STORE = generate();

  /** What a JDBC URL needs to trust the key. */
  public static final String URL_PARAMETERS =
      ";ssl=true;sslTrustStore=" + STORE + ";trustStorePassword=" + PASSWORD;

  /** What a server needs to use the key on its Thrift ports. */
  public static final Map<String, String> SERVER_SETTINGS =
      Map.of(
          "hive.server2.use.SSL",
          "true",
          "hive.server2.keystore.path",
          STORE.toString(),
          "hive.server2.keystore.password",
          PASSWORD);

  private SelfSignedKeys() {}

  /** For a client that trusts this key alone. */
  public static SSLContext trustingContext() throws IOException, GeneralSecurityException {
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(KeyStore.getInstance(STORE.toFile(), PASSWORD.toCharArray()));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  static byte[] certificate() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(STORE.toFile(), PASSWORD.toCharArray())
        .getCertificate("mykey")
        .getEncoded();
  }

  static Path writePem(Path file) throws IOException, GeneralSecurityException {
    String encoded = Base64.getMimeEncoder().encodeToString(certificate());
    return Files.writeString(
        file, "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
  }

  private static Path generate() {
    Path store = Checkout.newDirectory("keys").resolve("server.p12");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost,ip:127.0.0.1"
                .split(" ")));
    try {
      Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      assertThat(keytool.onExit().join().exitValue()).as(output).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return store;
  }
}
