package dev.skep.integration.auth;

import com.sun.security.auth.module.Krb5LoginModule;
import dev.skep.integration.Checkout;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginException;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.apache.kerby.kerberos.kerb.type.ticket.TgtTicket;
import org.jspecify.annotations.Nullable;

/**
 * A real Kerberos realm on the loopback address. A JVM has one Kerberos configuration, so the whole
 * run shares it.
 */
public final class Kdc {
  public static final String REALM = "SKEP.TEST";
  public static final String SERVICE = "hive/localhost@" + REALM;

  private static final String CONFIGURATION_PROPERTY = "java.security.krb5.conf";
  private static @Nullable Kdc shared;

  private final Path directory = Checkout.newDirectory("kdc");
  private final Path configuration = directory.resolve("realm.conf");
  private final Map<String, Path> keytabs = new HashMap<>();
  private final SimpleKdcServer server = new SimpleKdcServer();

  private Kdc() throws IOException, KrbException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setKdcTcpPort(free.getLocalPort());
    }
    server.setKdcHost("127.0.0.1");
    server.setKdcRealm(REALM);
    server.setAllowUdp(false);
    server.setWorkDir(directory.toFile());
    server.init();
    server.start();
    Files.writeString(
        configuration,
        """
        [libdefaults]
        default_realm = %1$s
        udp_preference_limit = 1
        dns_canonicalize_hostname = false
        dns_lookup_kdc = false
        [realms]
        %1$s = {
          kdc = 127.0.0.1:%2$d
        }
        """
            .formatted(REALM, server.getKdcTcpPort()));
    System.setProperty(CONFIGURATION_PROPERTY, configuration.toString());
  }

  public static synchronized Kdc shared() {
    if (shared == null) {
      try {
        shared = new Kdc();
      } catch (IOException | KrbException e) {
        throw new IllegalStateException("The KDC did not start", e);
      }
    }
    return shared;
  }

  /** Points another JVM at this realm. */
  public String jvmOption() {
    return "-D" + CONFIGURATION_PROPERTY + "=" + configuration;
  }

  /** Points MIT's library at this realm, and at a cache that {@link #cacheTickets} fills. */
  Map<String, String> nativeEnvironment(Path cache) {
    return Map.of("KRB5_CONFIG", configuration.toString(), "KRB5CCNAME", "FILE:" + cache);
  }

  /** MIT's library cannot log in to Kerby's KDC, so it is handed its tickets. */
  void cacheTickets(String user, Path cache) throws KrbException {
    keytab(SERVICE);
    KrbClient kinit = new KrbClient(directory.toFile());
    kinit.init();
    TgtTicket granting = kinit.requestTgt(user + "@" + REALM, keytab(user).toFile());
    kinit.storeTicket(granting, cache.toFile());
    kinit.storeTicket(kinit.requestSgt(granting, SERVICE), cache.toFile());
  }

  /** What a server needs to be {@link #SERVICE}. */
  public Map<String, String> serverSettings() {
    return Map.of(
        "hive.server2.authentication.kerberos.principal",
        SERVICE,
        "hive.server2.authentication.kerberos.keytab",
        keytab(SERVICE).toString());
  }

  /** The keys of a principal, which is created on first use. */
  public synchronized Path keytab(String principal) {
    return keytabs.computeIfAbsent(
        principal.contains("@") ? principal : principal + "@" + REALM,
        name -> {
          Path file = directory.resolve(keytabs.size() + ".keytab");
          try {
            server.createAndExportPrincipals(file.toFile(), name);
          } catch (KrbException e) {
            throw new IllegalStateException("Could not create " + name, e);
          }
          return file;
        });
  }

  /** A subject that holds the principal's ticket-granting ticket. */
  public Subject login(String principal) {
    Subject subject = new Subject();
    Krb5LoginModule module = new Krb5LoginModule();
    module.initialize(
        subject,
        null,
        new HashMap<>(),
        Map.of(
            "principal",
            principal,
            "keyTab",
            keytab(principal).toString(),
            "useKeyTab",
            "true",
            "doNotPrompt",
            "true",
            "refreshKrb5Config",
            "true"));
    try {
      module.login();
      module.commit();
    } catch (LoginException e) {
      throw new IllegalStateException("Could not log in as " + principal, e);
    }
    return subject;
  }

  /** Acts with a subject's tickets. A JDBC URL then needs {@code ;kerberosAuthType=fromSubject}. */
  public static <T> T as(Subject subject, PrivilegedExceptionAction<T> action) throws Exception {
    try {
      return Subject.doAs(subject, action);
    } catch (PrivilegedActionException e) {
      throw e.getException();
    }
  }
}
