package dev.skep.warehouse.hadoop;

import dev.skep.api.backend.Delegation;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Secret;
import dev.skep.api.launch.Threads;
import dev.skep.api.security.KerberosSettings;
import dev.skep.api.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.Executors;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives this JVM its one Hadoop identity, which every thread then has without a {@code doAs}. */
public final class HadoopLogin {
  private static final Logger LOG = LoggerFactory.getLogger(HadoopLogin.class);

  /**
   * Checking is cheap: it only compares times until four fifths of the ticket's lifetime have
   * passed.
   */
  private static final Duration TICKET_CHECK_INTERVAL = Duration.ofSeconds(2);

  private HadoopLogin() {}

  /**
   * Logs in from the keytab if Hadoop uses Kerberos, and stays logged in. With no principal the
   * identity is Hadoop's default: the ticket cache, or the system's user.
   */
  public static void asServer(Settings server) {
    UserGroupInformation.setConfiguration(HadoopConfigurations.from(server));
    String principal = server.get(KerberosSettings.PRINCIPAL);
    if (!UserGroupInformation.isSecurityEnabled() || principal.isEmpty()) {
      return;
    }
    Path keytab =
        KerberosSettings.readableKeytab(
            server, KerberosSettings.PRINCIPAL, KerberosSettings.KEYTAB);
    try {
      // Given no host, Hadoop takes this machine's.
      UserGroupInformation.loginUserFromKeytab(
          SecurityUtil.getServerPrincipal(principal, ""), keytab.toString());
    } catch (IOException e) {
      throw SkepException.couldNot("log in as " + KerberosSettings.PRINCIPAL.key(), e);
    }
    keepTicketFresh();
  }

  /**
   * Hadoop logs in again when one of its own calls fails, but nothing does so for the metastore's.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void keepTicketFresh() {
    Threads.repeat(
        Executors.newSingleThreadScheduledExecutor(Threads.named("ticket")),
        TICKET_CHECK_INTERVAL,
        () -> {
          try {
            UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
          } catch (IOException | RuntimeException e) {
            LOG.warn("Could not get a new Kerberos ticket: {}", e.toString());
          }
        });
  }

  /** Becomes the delegation's user, with its tokens and no Kerberos ticket. */
  public static void asDelegate(Settings worker, Delegation delegation) {
    UserGroupInformation.setConfiguration(HadoopConfigurations.from(worker));
    UserGroupInformation.setLoginUser(
        Impersonation.of(
            delegation.user(), UserGroupInformation.createRemoteUser(delegation.realUser())));
    replaceTokens(delegation);
  }

  /** Replaces the process's tokens. Open connections stay open, and new ones use the new tokens. */
  public static void replaceTokens(Delegation delegation) {
    Credentials tokens = new Credentials();
    try {
      tokens.readTokenStorageStream(
          new DataInputStream(
              new ByteArrayInputStream(Base64.getDecoder().decode(delegation.tokens().text()))));
    } catch (IOException e) {
      throw SkepException.couldNot("read the delegation tokens", e);
    }
    user().addCredentials(tokens);
  }

  /** The form of tokens that {@link #replaceTokens} reads. */
  public static Secret encode(Credentials tokens) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    tokens.writeTokenStorageToStream(new DataOutputStream(bytes));
    return new Secret(Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  /** Whom this JVM acts as. */
  public static UserGroupInformation user() {
    try {
      return UserGroupInformation.getLoginUser();
    } catch (IOException e) {
      throw SkepException.couldNot("find the server's Hadoop user", e);
    }
  }
}
