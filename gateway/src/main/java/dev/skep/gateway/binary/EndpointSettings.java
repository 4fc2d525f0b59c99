package dev.skep.gateway.binary;

import dev.skep.api.settings.Setting;
import dev.skep.api.settings.SettingGroup;
import dev.skep.api.settings.ValueType;

/** Where and how the server listens. */
public final class EndpointSettings implements SettingGroup {
  public static final Setting<String> HOST =
      Setting.server(
          "hive.server2.thrift.bind.host",
          ValueType.TEXT,
          "127.0.0.1",
          "The address to listen on. Anyone who can reach it may connect under any name.");
  public static final Setting<Integer> PORT =
      Setting.server(
          "hive.server2.thrift.port",
          ValueType.integer(0, 65535),
          "10000",
          "The port to listen on. 0 takes a free one, which the ready line gives.");
  public static final Setting<String> TRANSPORT =
      Setting.server(
          "hive.server2.transport.mode",
          ValueType.oneOf("binary"),
          "binary",
          "The transport that carries Thrift.");
  public static final Setting<String> AUTHENTICATION =
      Setting.server(
          "hive.server2.authentication",
          ValueType.oneOf("none", "nosasl"),
          "NONE",
          "`NONE` is SASL PLAIN with any password. `NOSASL` is bare Thrift; JDBC URLs then need `;auth=noSasl`.");
  public static final Setting<Integer> MAX_MESSAGE_BYTES =
      Setting.server(
          "hive.server2.thrift.max.message.size",
          ValueType.atLeast(1024),
          "104857600",
          "The largest request, in bytes. A larger one gets an error, and its connection is closed.");
  public static final Setting<Integer> WORKER_THREADS =
      Setting.server(
          "hive.server2.thrift.max.worker.threads",
          ValueType.atLeast(1),
          "500",
          "How many requests are worked on at once. Idle connections and waiting polls need no thread.");

  @Override
  public String title() {
    return "Endpoint";
  }
}
