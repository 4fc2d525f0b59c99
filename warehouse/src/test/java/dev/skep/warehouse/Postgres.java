package dev.skep.warehouse;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;

/** The PostgreSQL server that the {@code services} profile is given. */
public final class Postgres {
  /**
   * A JDBC URL that ends with the slash before the database's name. Its user {@code skep} needs no
   * password.
   */
  public static final String URL_PROPERTY = "skep.test.postgres";

  private Postgres() {}

  /** Makes an empty database, and returns the settings that put the metastore in it. */
  public static Map<String, String> newMetastore() throws SQLException {
    String name = "skep_" + UUID.randomUUID().toString().replace("-", "");
    execute(System.getProperty(URL_PROPERTY) + "postgres", "CREATE DATABASE " + name);
    return Map.of(
        "javax.jdo.option.ConnectionURL",
        System.getProperty(URL_PROPERTY) + name,
        "javax.jdo.option.ConnectionUserName",
        "skep");
  }

  static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, "skep", "");
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
