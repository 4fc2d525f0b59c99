package dev.skep.integration.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.SkepServer;
import dev.skep.integration.auth.Gateway.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows programs that use the ODBC driver's DLL, under Wine. */
@EnabledIfSystemProperty(
    named = "skep.test.odbc",
    matches = "true",
    disabledReason = "needs .ci/run")
class WindowsOdbcTest {
  private static final Path PROGRAMS = OdbcProgram.MODULE.resolve("target/windows");

  @TempDir static Path folder;

  /** Wine's server is kept, since it would otherwise start Windows again for each program. */
  @BeforeAll
  static void startWine() throws IOException {
    Files.createDirectory(folder.resolve("prefix"));
    run("", "wineserver", "--persistent=120");
    run("", "wine", "wineboot", "--init");
  }

  @AfterAll
  static void stopWine() throws IOException {
    run("", "wineserver", "--kill");
    run("", "wineserver", "--wait");
  }

  private static String run(String connection, String... command) throws IOException {
    // Wine's services inherit the output, so a pipe would not end.
    Path log = Files.createTempFile(folder, "output", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    Map<String, String> environment = builder.environment();
    environment.put("ODBC_CONNECTION", connection);
    environment.put("WINEPREFIX", folder.resolve("prefix").toString());
    environment.put("WINEDEBUG", "-all");
    // These would download Mono and Gecko, and add to the desktop's menus.
    environment.put("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    environment.putAll(Kdc.shared().nativeEnvironment(folder.resolve("tickets")));
    int status = builder.start().onExit().join().exitValue();
    String output = new String(Files.readAllBytes(log), UTF_8);
    assertThat(status).as(output).isZero();
    return output.strip();
  }

  private static String login(Gateway gateway, Transport transport, String keys)
      throws IOException {
    // Wine does not match addresses in certificates, so the host is a name.
    return run(
        "%s;Host=localhost;Port=%d;UID=tester;ThriftTransport=%s"
            .formatted(
                keys, gateway.port(transport), transport == Transport.HTTP ? "HTTP" : "SASL"),
        "wine",
        PROGRAMS.resolve("login.exe").toString());
  }

  /** Wine has no working certutil, so this writes the store's record in the registry. */
  private static void addToRootStore(byte[] certificate)
      throws IOException, GeneralSecurityException {
    int certificateProperty = 32;
    int x509Encoding = 1;
    ByteBuffer record = ByteBuffer.allocate(12 + certificate.length).order(ByteOrder.LITTLE_ENDIAN);
    record.putInt(certificateProperty).putInt(x509Encoding).putInt(certificate.length);
    HexFormat hex = HexFormat.of().withUpperCase();
    String key =
        "HKLM\\Software\\Microsoft\\SystemCertificates\\Root\\Certificates\\"
            + hex.formatHex(MessageDigest.getInstance("SHA-1").digest(certificate));
    String data = hex.formatHex(record.put(certificate).array());
    run("", "wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", data);
  }

  @ParameterizedTest
  @ValueSource(strings = {"api_tests.exe", "windows_tests.exe"})
  void theCallLevelInterface(String program) throws IOException {
    run(
        "Host=127.0.0.1;Port=%d;UID=tester".formatted(SkepServer.shared().port()),
        "wine",
        PROGRAMS.resolve(program).toString());
  }

  @Test
  void theServersCertificateIsVerified() throws IOException, GeneralSecurityException {
    Gateway gateway = Gateway.with(SelfSignedKeys.SERVER_SETTINGS);
    String inFile = "SSL=1;TrustedCerts=Z:" + SelfSignedKeys.writePem(folder.resolve("ca.pem"));
    assertThat(login(gateway, Transport.BINARY, inFile)).isEqualTo("tester");
    assertThat(login(gateway, Transport.HTTP, inFile)).contains("08001", "UseSystemTrustStore");
    assertThat(login(gateway, Transport.BINARY, inFile + ".gone")).contains("Could not read");
    for (Transport transport : Transport.values()) {
      assertThat(login(gateway, transport, "SSL=1")).contains("08001", "certificate", "trust");
      assertThat(login(gateway, transport, "SSL=1;AllowHostNameCNMismatch=1")).contains("08001");
      assertThat(login(gateway, transport, "SSL=1;AllowSelfSignedServerCert=1"))
          .isEqualTo("tester");
    }
    addToRootStore(SelfSignedKeys.certificate());
    for (Transport transport : Transport.values()) {
      assertThat(login(gateway, transport, "SSL=1")).isEqualTo("tester");
      assertThat(login(gateway, transport, "SSL=1;Host=127.0.0.1")).contains("08001", "name");
      assertThat(login(gateway, transport, "SSL=1;Host=127.0.0.1;AllowHostNameCNMismatch=1"))
          .isEqualTo("tester");
    }
  }

  /** SASL cannot be tried, since Wine 8 cannot unwrap a message in a SECBUFFER_STREAM. */
  @Test
  void kerberosOverHttp() throws Exception {
    Kdc.shared().cacheTickets("carol", folder.resolve("tickets"));
    Gateway gateway =
        Gateway.with(
            Kdc.shared().serverSettings(), Map.of("hive.server2.authentication", "KERBEROS"));
    assertThat(login(gateway, Transport.HTTP, "AuthMech=1")).isEqualTo("carol");
    assertThat(login(gateway, Transport.HTTP, "AuthMech=1;KrbServiceName=other"))
        .contains("28000", "Kerberos failed");
  }
}
