package dev.skep.integration.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Checkout;
import dev.skep.integration.SkepServer;
import dev.skep.integration.auth.Gateway.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Real ODBC clients, through unixODBC and Skep's driver. */
@EnabledIfSystemProperty(
    named = "skep.test.odbc",
    matches = "true",
    disabledReason = "needs .ci/run")
class OdbcTest {
  private static final Path MODULE = Checkout.ROOT.resolve("odbc-driver");
  private static final String LOGIN =
      """
      import os, pyodbc
      try: print(pyodbc.connect(os.environ['ODBC_CONNECTION']).execute('SELECT current_user(), ?', 'x' * 200000).fetchval())
      except pyodbc.Error as error: print(error)
      """;

  @TempDir Path folder;

  private String run(String build, int port, String keys, String... command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.put(
        "ODBC_CONNECTION",
        "Driver=%s/%s/libskepodbc.so;Host=127.0.0.1;Port=%d;%s"
            .formatted(MODULE, build, port, keys));
    environment.putAll(Kdc.shared().nativeEnvironment(folder.resolve("cache")));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output.strip();
  }

  private String login(Gateway gateway, Transport transport, String keys) throws IOException {
    return run(
        "target",
        gateway.port(transport),
        keys + (transport == Transport.HTTP ? ";ThriftTransport=2" : ""),
        "/usr/bin/python3",
        "-c",
        LOGIN);
  }

  @Test
  void pyodbcIsqlAndR() throws IOException {
    run(
        "target",
        SkepServer.shared().port(),
        "UID=tester",
        "/usr/bin/python3",
        MODULE + "/test/test_clients.py");
  }

  @Test
  void theCallLevelInterfaceUnderSanitizers() throws IOException {
    run(
        "target/sanitized",
        SkepServer.shared().port(),
        "UID=tester",
        "env",
        "ASAN_OPTIONS=detect_leaks=0",
        MODULE + "/target/sanitized/test/api_test");
  }

  @Test
  void everyLoginWorksOverTls() throws Exception {
    Kdc.shared().cacheTickets("carol", folder.resolve("cache"));
    String tls = "SSL=1;TrustedCerts=" + SelfSignedKeys.writePem(folder.resolve("ca.pem"));
    try (LdapServer directory = new LdapServer().addPerson("alice", "a;é");
        JwtIssuer issuer = new JwtIssuer()) {
      Gateway gateway =
          Gateway.with(
              Kdc.shared().serverSettings(),
              directory.serverSettings(),
              issuer.serverSettings(),
              SelfSignedKeys.SERVER_SETTINGS,
              Map.of(
                  "hive.server2.authentication",
                  "KERBEROS,LDAP,JWT",
                  "skep.login.max.delay",
                  "0",
                  "hive.server2.thrift.sasl.qop",
                  "auth-conf"));
      assertThat(
              login(
                  gateway,
                  Transport.HTTP,
                  tls + ";JWTString=" + issuer.token("erin", Duration.ofHours(1))))
          .isEqualTo("erin");
      for (Transport transport : Transport.values()) {
        assertThat(
                login(
                    gateway,
                    transport,
                    tls + ";AuthMech=1;KrbHostFQDN=localhost;KrbRealm=" + Kdc.REALM))
            .isEqualTo("carol");
        assertThat(login(gateway, transport, "SSL=1")).contains("08001", "certificate");
        assertThat(login(gateway, transport, tls + ";UID=alice;PWD=hunter2"))
            .contains("28000")
            .doesNotContain("hunter2");
      }
      assertThat(login(gateway, Transport.HTTP, tls + ";UID=alice;PWD={a;é}")).isEqualTo("alice");
    }
  }
}
