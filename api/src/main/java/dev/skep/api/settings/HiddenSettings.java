package dev.skep.api.settings;

import java.util.List;

/** The keys whose values are credentials. */
public final class HiddenSettings implements SettingGroup {
  public static final Setting<List<String>> HIDDEN =
      Setting.server(
          "hive.conf.hidden.list",
          ValueType.LIST,
          String.join(
              ",",
              "javax.jdo.option.ConnectionPassword",
              "hive.server2.keystore.password",
              "hive.server2.webui.keystore.password",
              "hive.druid.metadata.password",
              "fs.s3.awsAccessKeyId",
              "fs.s3.awsSecretAccessKey",
              "fs.s3n.awsAccessKeyId",
              "fs.s3n.awsSecretAccessKey",
              "fs.s3a.access.key",
              "fs.s3a.secret.key",
              "fs.s3a.proxy.password",
              "dfs.adls.oauth2.credential",
              "fs.adl.oauth2.credential",
              "fs.azure.account.oauth2.client.secret",
              "hive.zookeeper.ssl."),
          "A key that starts with one of these stays out of `SET`, `${...}` and job configurations.");

  @Override
  public String title() {
    return "Hidden keys";
  }
}
