package dev.skep.integration.auth;

import static dev.skep.integration.auth.OdbcProgram.MODULE;
import static dev.skep.integration.auth.OdbcProgram.python;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.SkepBench;
import dev.skep.integration.Checkout;
import dev.skep.integration.SkepServer;
import dev.skep.integration.auth.Gateway.Transport;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real ODBC clients, through unixODBC and Skep's driver. */
@EnabledIfSystemProperty(
    named = "skep.test.odbc",
    matches = "true",
    disabledReason = "needs .ci/run")
class OdbcTest {
  private static final String TESTER = "UID=tester";
  private static final String KERBEROS = "AuthMech=1;KrbHostFQDN=localhost;KrbRealm=" + Kdc.REALM;

  /** Prints the user or the error. The long value makes a protected message take several frames. */
  private static final String LOGIN =
      """
      import fixture, pyodbc
      value = 'x' * 200_000
      try:
          with fixture.connect() as connection:
              user, echo = connection.execute('SELECT current_user(), ?', value).fetchone()
              assert echo == value
              print(user)
      except pyodbc.Error as error:
          print(error)
      """;

  @TempDir Path folder;

  @Test
  void pyodbcIsqlAndR() throws IOException {
    python("-m", "unittest", "test_pyodbc", "test_tools").run(SkepServer.shared().port(), TESTER);
  }

  @Test
  void pyodbcAndBadRepliesUnderSanitizers() throws IOException {
    sanitizedPython(
            "-m",
            "unittest",
            "test_pyodbc.Values",
            "test_pyodbc.Catalogue",
            "test_bad_replies",
            "test_client_certificate")
        .run(SkepServer.shared().port(), TESTER);
  }

  @Test
  void theCallLevelInterfaceLeaksNothing() throws IOException {
    new OdbcProgram(MODULE + "/target/sanitized/test/api_tests")
        .sanitized()
        .with(Map.of("LSAN_OPTIONS", "suppressions=" + MODULE + "/test/api/leaks.supp"))
        .run(SkepServer.shared().port(), TESTER);
  }

  @Test
  void theBenchmarksClientsAgree() {
    StringWriter report = new StringWriter();
    int status =
        SkepBench.commandLine()
            .setOut(new PrintWriter(report))
            .setErr(new PrintWriter(new StringWriter()))
            .execute(
                "drivers",
                "--rows=20000",
                "--warm-ups=0",
                "--repeats=1",
                "--data=" + Checkout.newDirectory("drivers"),
                "--jar=" + Checkout.ROOT.resolve("jdbc-driver/target/skep-jdbc.jar"),
                "--odbc=" + MODULE,
                "--pyodbc=/usr/bin/python3",
                SkepServer.shared().url());

    assertThat(report.toString())
        .contains("| odbc (ms)", "| pyodbc (ms)", "agree")
        .doesNotContain("failed");
    assertThat(status).isZero();
  }

  @Test
  void bareThriftNeedsItsKey() throws IOException {
    Gateway gateway = Gateway.with(Map.of("hive.server2.authentication", "NOSASL"));

    assertThat(login(gateway, Transport.BINARY, "UID=bob;AuthMech=0")).isEqualTo("bob");
    assertThat(login(gateway, Transport.BINARY, "UID=bob")).contains("08001", "ThriftTransport=0");
  }

  @Test
  void httpTakesAClientCertificateAndNamesAWrongPath() throws IOException {
    Gateway gateway = Gateway.with(Map.of());

    sanitizedPython("-m", "unittest", "test_client_certificate")
        .run(gateway.port(Transport.HTTP), TESTER + ";ThriftTransport=2");
    assertThat(login(gateway, Transport.HTTP, "HTTPPath=wrong")).contains("08001", "HTTPPath");
  }

  @ParameterizedTest
  @CsvSource({"auth, auth-conf", "auth-int, auth", "auth-conf, auth-int"})
  void kerberosTakesTheProtectionThatIsOffered(String offered, String other) throws Exception {
    Kdc.shared().cacheTickets("carol", folder.resolve("cache"));
    Gateway gateway =
        Gateway.with(
            Kdc.shared().serverSettings(),
            Map.of(
                "hive.server2.authentication",
                "KERBEROS",
                "hive.server2.thrift.sasl.qop",
                offered));

    assertThat(login(gateway, Transport.BINARY, KERBEROS)).isEqualTo("carol");
    assertThat(login(gateway, Transport.BINARY, KERBEROS + ";SaslQOP=" + other))
        .contains("28000", "SaslQOP");
  }

  @Test
  void everyLoginWorksOverTls() throws Exception {
    Kdc.shared().cacheTickets("carol", folder.resolve("cache"));
    String tls = "SSL=1;TrustedCerts=" + SelfSignedKeys.writePem(folder.resolve("server.pem"));
    try (LdapServer directory = new LdapServer().addPerson("alice", "a;é");
        JwtIssuer issuer = new JwtIssuer()) {
      Gateway gateway =
          Gateway.with(
              Kdc.shared().serverSettings(),
              directory.serverSettings(),
              issuer.serverSettings(),
              SelfSignedKeys.SERVER_SETTINGS,
              Map.of(
                  "hive.server2.authentication", "KERBEROS,LDAP,JWT", "skep.login.max.delay", "0"));
      String token = issuer.token("erin", Duration.ofHours(1));

      assertThat(login(gateway, Transport.HTTP, tls + ";JWTString=" + token)).isEqualTo("erin");
      for (Transport transport : Transport.values()) {
        assertThat(login(gateway, transport, tls + ";" + KERBEROS)).isEqualTo("carol");
        assertThat(login(gateway, transport, tls + ";UID=alice;PWD={a;é}")).isEqualTo("alice");
        assertThat(login(gateway, transport, "SSL=1")).contains("08001", "certificate");
        assertThat(login(gateway, transport, "SSL=0")).contains("08001", "SSL");
        assertThat(login(gateway, transport, tls + ";UID=alice;PWD=hunter2"))
            .contains("28000")
            .doesNotContain("hunter2");
      }
    }
  }

  /** Python was not built with ASan, and does not free its memory before it ends. */
  private static OdbcProgram sanitizedPython(String... arguments) throws IOException {
    String machine = new OdbcProgram("uname", "-m").run();
    String runtime =
        new OdbcProgram("clang++", "-print-file-name=libclang_rt.asan-" + machine + ".so").run();
    return python(arguments)
        .sanitized()
        .with(Map.of("LD_PRELOAD", runtime, "ASAN_OPTIONS", "detect_leaks=0"));
  }

  private String login(Gateway gateway, Transport transport, String keys) throws IOException {
    return sanitizedPython("-c", LOGIN)
        .with(Kdc.shared().nativeEnvironment(folder.resolve("cache")))
        .run(
            gateway.port(transport),
            keys + (transport == Transport.HTTP ? ";ThriftTransport=2" : ""));
  }
}
