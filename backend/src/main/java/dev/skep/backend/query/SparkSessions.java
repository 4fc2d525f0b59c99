package dev.skep.backend.query;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.SparkErrors;
import dev.skep.compiler.engine.Engine;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.classic.SparkSession;

/**
 * The JVM's Spark context, and its sessions. A Spark session holds nothing but settings and is
 * never changed, so all statements with equal settings share one, warm, and an idle session costs
 * nothing.
 */
public final class SparkSessions implements AutoCloseable {
  private static final int MAX_SESSIONS = 100;

  private final SparkSession root;
  private final LoadingCache<Map<String, String>, SparkSession> sessions;

  private SparkSessions(SparkSession root) {
    this.root = root;
    this.sessions = Caffeine.newBuilder().maximumSize(MAX_SESSIONS).build(this::create);
  }

  public static SparkSessions start(Settings server) {
    java.nio.file.Path directory = server.get(DataSettings.DATA_DIR).resolve("spark");
    // Whatever is here was left by a server that was killed.
    org.apache.hadoop.fs.FileUtil.fullyDelete(directory.toFile());
    SparkSessions started =
        new SparkSessions(
            new SparkSession(new SparkContext(SparkSettings.forContext(server, directory))));
    // Loads Catalyst's classes while the metastore is still starting.
    started.root.sessionState().optimizer().batches();
    FunctionRegistry$.MODULE$.expressions();
    return started;
  }

  /** Call before the first statement. */
  public void useHadoopSettings(Configuration settings) {
    Configuration own = root.sparkContext().hadoopConfiguration();
    settings.forEach(entry -> own.set(entry.getKey(), entry.getValue()));
  }

  SparkSession session(Settings settings, Engine engine) {
    return sessions.get(SparkSettings.forSession(settings, engine));
  }

  private SparkSession create(Map<String, String> values) {
    SparkSession session = root.newSession();
    values.forEach(
        (key, value) -> {
          try {
            session.sessionState().conf().setConfString(key, value);
          } catch (IllegalArgumentException e) {
            throw new SkepException(
                ErrorCode.INVALID_SETTING,
                SparkErrors.plainMessage(e) + " SET or RESET " + key + " to go on.",
                e);
          }
        });
    return session;
  }

  @Override
  public void close() {
    root.stop();
  }
}
