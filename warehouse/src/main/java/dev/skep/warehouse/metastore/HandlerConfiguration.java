package dev.skep.warehouse.metastore;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.warehouse.files.DirectorySettings;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;

/** The configuration of Hive's metastore handler when it runs in this process. */
final class HandlerConfiguration {
  static final String STORE = "hive.metastore.rawstore.impl";

  private static final List<String> PASSED_ON =
      List.of("javax.jdo.", "datanucleus.", "hive.metastore.");

  private HandlerConfiguration() {}

  static HiveConf of(Settings server, Configuration hadoopConf, String jdbcUrl, Path warehouse) {
    HiveConf configuration = new HiveConf(hadoopConf, HiveConf.class);
    // HiveConf has just put its defaults and any hive-site.xml on the class path over the server's
    // settings.
    configuration.set("datanucleus.connectionPoolingType", "HikariCP");
    // Allocating an identifier takes a second connection.
    configuration.setInt(
        "datanucleus.connectionPool.maxPoolSize", 2 * server.get(MetastoreSettings.CONNECTIONS));
    configuration.setBoolean("hive.warehouse.subdir.inherit.perms", false);
    configuration.setBoolean("hive.metastore.aggregate.stats.cache.enabled", false);
    server
        .values()
        .forEach(
            (key, value) -> {
              if (PASSED_ON.stream().anyMatch(key::startsWith)) {
                configuration.set(key, value);
              }
            });
    configuration.set(MetastoreSettings.JDBC_URL.key(), jdbcUrl);
    configuration.set("javax.jdo.option.ConnectionDriverName", driverFor(jdbcUrl));
    configuration.set(DirectorySettings.WAREHOUSE.key(), warehouse.toString());
    configuration.set(STORE, EmbeddedStore.class.getName());
    configuration.set(
        "hive.metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
    configuration.setBoolean("hive.metastore.fastpath", true);
    // ALTER TABLE checks this by Hive 4's rules and the session's setting.
    configuration.setBoolean("hive.metastore.disallow.incompatible.col.type.changes", false);
    // MetastoreSchema does both, before any transaction can be open.
    configuration.setBoolean("datanucleus.schema.autoCreateAll", false);
    configuration.setBoolean("hive.metastore.schema.verification", false);
    // Hive keeps one static connection factory until its JDO settings change, even once it is
    // closed.
    configuration.set("skep.jdo.instance", UUID.randomUUID().toString());
    return configuration;
  }

  private static String driverFor(String jdbcUrl) {
    try {
      return DriverManager.getDriver(jdbcUrl).getClass().getName();
    } catch (SQLException e) {
      throw new SkepException(
          ErrorCode.INVALID_SETTING,
          "No JDBC driver on the class path accepts " + MetastoreSettings.JDBC_URL.key(),
          e);
    }
  }
}
