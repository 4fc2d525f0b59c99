package dev.skep.warehouse.metastore;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Which metastore to use, and how to reach it. */
public final class MetastoreSettings implements SettingGroup {
  public static final Setting<List<URI>> URIS =
      Setting.server(
          "hive.metastore.uris",
          new ValueType<>(
              "a comma-separated list of thrift://host:port",
              text ->
                  ValueType.LIST.parser().apply(text).stream()
                      .map(MetastoreSettings::thriftUri)
                      .toList()),
          "",
          "Remote metastore servers, tried in turn. If empty, the metastore is embedded.");
  public static final Setting<String> JDBC_URL =
      Setting.server(
          "javax.jdo.option.ConnectionURL",
          ValueType.TEXT,
          "",
          "The embedded metastore's database. If empty, Derby in the data directory. Other `javax.jdo.*` and `datanucleus.*` keys are passed on.");
  public static final Setting<String> JDBC_USER =
      Setting.server(
          "javax.jdo.option.ConnectionUserName",
          ValueType.TEXT,
          "APP",
          "The user of that database.");
  public static final Setting<String> JDBC_PASSWORD =
      Setting.server(
          "javax.jdo.option.ConnectionPassword", ValueType.TEXT, "mine", "That user's password.");
  public static final Setting<Integer> CONNECTIONS =
      Setting.server(
          "skep.metastore.connections",
          ValueType.integer(1, 1000),
          "8",
          "How many metastore calls may run at once. One user gets about three quarters of them.");
  public static final Setting<Integer> CONNECT_ATTEMPTS =
      Setting.server(
          "hive.metastore.connect.retries",
          ValueType.atLeast(1),
          "3",
          "How often to try each remote metastore before a statement fails.");
  public static final Setting<Duration> CONNECT_DELAY =
      Setting.server(
          "hive.metastore.client.connect.retry.delay",
          ValueType.duration(ChronoUnit.SECONDS),
          "1s",
          "The pause between those tries.");
  public static final Setting<Duration> SOCKET_TIMEOUT =
      Setting.server(
          "hive.metastore.client.socket.timeout",
          ValueType.duration(ChronoUnit.SECONDS),
          "600s",
          "How long to wait for a metastore's answer, or for a free connection to it.");
  public static final Setting<Boolean> FRAMED =
      Setting.server(
          "hive.metastore.thrift.framed.transport.enabled",
          ValueType.FLAG,
          "false",
          "Whether the remote metastore expects framed messages.");
  public static final Setting<Boolean> COMPACT =
      Setting.server(
          "hive.metastore.thrift.compact.protocol.enabled",
          ValueType.FLAG,
          "false",
          "Whether the remote metastore speaks Thrift's compact protocol.");
  public static final Setting<Boolean> SEND_USER =
      Setting.server(
          "hive.metastore.execute.setugi",
          ValueType.FLAG,
          "true",
          "Whether a remote metastore without Kerberos is asked to make directories as the server's user, or the impersonated one.");
  public static final Setting<Boolean> SASL =
      Setting.server(
          "hive.metastore.sasl.enabled",
          ValueType.FLAG,
          "false",
          "Whether the remote metastore takes Kerberos tickets and delegation tokens, at the level of `hadoop.rpc.protection`.");
  public static final Setting<String> PRINCIPAL =
      Setting.server(
          "hive.metastore.kerberos.principal",
          ValueType.TEXT,
          "hive-metastore/_HOST@EXAMPLE.COM",
          "The remote metastore's principal. `_HOST` is the host of its URI.");
  public static final Setting<Boolean> TLS =
      Setting.server(
          "hive.metastore.use.SSL",
          ValueType.FLAG,
          "false",
          "Whether the remote metastore speaks TLS. Its certificate must name the host of its URI.");
  public static final Setting<String> TRUST_STORE =
      Setting.server(
          "hive.metastore.truststore.path",
          ValueType.TEXT,
          "",
          "A JKS or PKCS12 file with the certificates to trust for it. If empty, the JVM's own.");
  public static final Setting<String> TRUST_STORE_PASSWORD =
      Setting.server(
          "hive.metastore.truststore.password",
          ValueType.TEXT,
          "",
          "That file's password, unless a Hadoop credential provider has it.");
  public static final Setting<Integer> BATCH_SIZE =
      Setting.server(
          "hive.metastore.batch.retrieve.max",
          ValueType.integer(1, 30_000),
          "300",
          "The most tables or partitions in one metastore call.");

  public static final Setting<Boolean> INSERT_EVENTS =
      Setting.session(
          "hive.metastore.dml.events",
          ValueType.FLAG,
          "false",
          "Whether a write to an existing table or partition fires the metastore's insert event, with the new files.");

  @Override
  public String title() {
    return "Metastore";
  }

  private static URI thriftUri(String text) {
    URI uri = URI.create(text);
    if (!"thrift".equalsIgnoreCase(uri.getScheme()) || uri.getHost() == null || uri.getPort() < 0) {
      throw new IllegalArgumentException(text);
    }
    return uri;
  }
}
