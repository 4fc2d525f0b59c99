package dev.skep.backend.query;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.security.PrivateFiles;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.ValueType;
import dev.skep.compiler.catalyst.CatalystSteps;
import dev.skep.compiler.catalyst.SparkErrors;
import dev.skep.compiler.engine.SharedLocalCluster;
import dev.skep.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/**
 * A Spark context, and its sessions. A Spark session holds nothing but settings and is never
 * changed, so all statements with equal settings share one, warm, and an idle session costs
 * nothing.
 */
public final class SparkSessions implements AutoCloseable {
  private static final int MAX_SESSIONS = 100;
  private static final String LOCAL_DIRECTORIES = "spark.local.dir";
  private static final Set<String> JOB_DEFAULTS = Set.of("mapred-default.xml", "yarn-default.xml");

  private final SparkSession root;
  private final SparkVitals vitals;
  private final SparkTeardown teardown;
  private final LoadingCache<Map<String, String>, SparkSession> sessions;

  private SparkSessions(SparkVitals vitals) {
    this.root = new SparkSession(vitals.context());
    this.vitals = vitals;
    this.teardown = new SparkTeardown(vitals.context());
    this.sessions = Caffeine.newBuilder().maximumSize(MAX_SESSIONS).build(this::create);
  }

  public static SparkSessions startLocal(Settings server) {
    return start(contextSettings(server), server);
  }

  /** Returns once the application's master runs. Executors may follow later. */
  public static SparkSessions startOnYarn(Settings server, Warehouse warehouse) {
    SparkConf conf = contextSettings(server);
    SparkOnYarn.configure(conf, server, warehouse);
    SparkSessions started = start(conf, server);
    // They may have been replaced while the application waited in its queue.
    ExecutorTokens.send();
    return started;
  }

  private static SparkConf contextSettings(Settings server) {
    String own = server.get(LaunchSettings.WORK_DIRECTORY);
    Path directory =
        (own.isEmpty() ? server.get(DataSettings.DATA_DIR) : Path.of(own)).resolve("spark");
    // Whatever is here was left by a server that was killed, or by a context that died.
    FileUtil.fullyDelete(directory.toFile());
    SparkConf conf = SparkSettings.forContext(server, directory);
    return conf.set(
        LOCAL_DIRECTORIES,
        ValueType.LIST.parser().apply(conf.get(LOCAL_DIRECTORIES)).stream()
            .map(disk -> privateFolder(Path.of(disk), directory).toString())
            .collect(Collectors.joining(",")));
  }

  /** Spark leaves its shuffle and spill files readable, and a disk that was named may be shared. */
  private static Path privateFolder(Path disk, Path own) {
    Path folder = disk.equals(own) ? own : disk.resolve("skep-" + System.getProperty("user.name"));
    try {
      return PrivateFiles.directory(folder);
    } catch (IOException e) {
      throw SkepException.couldNot("create " + folder + " (" + LOCAL_DIRECTORIES + ")", e);
    }
  }

  private static SparkSessions start(SparkConf conf, Settings server) {
    CatalystSteps.install();
    Map<String, String> withheld = SparkSecrets.withhold(conf, server);
    SharedLocalCluster.useIfLocal(conf);
    SparkVitals vitals = SparkVitals.start(() -> new SparkContext(conf));
    SparkContext context = vitals.context();
    withheld.forEach(context.hadoopConfiguration()::set);
    if (context.isLocal()) {
      LocalExecutorLiveness.install(context);
    }
    SparkSessions started = new SparkSessions(vitals);
    // Loads Catalyst's classes while the metastore is still starting.
    started.root.sessionState().optimizer().batches();
    FunctionRegistry$.MODULE$.expressions();
    return started;
  }

  /** Runs the action when the context stops, for whatever reason. */
  public void onStop(Runnable action) {
    root.sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onApplicationEnd(SparkListenerApplicationEnd event) {
                action.run();
              }
            });
  }

  /**
   * Call before the first statement. Spark copies and serialises these for each scan, so the
   * defaults that only YARN's and MapReduce's own jobs read are left out.
   */
  public void useHadoopSettings(Configuration settings) {
    Configuration own = root.sparkContext().hadoopConfiguration();
    // Loading JobConf adds those defaults to every existing configuration, so it must happen
    // before they are removed.
    new JobConf(false);
    settings.forEach(
        entry -> {
          if (!entry.getValue().equals(own.getRaw(entry.getKey()))) {
            own.set(entry.getKey(), entry.getValue());
          }
        });
    own.forEach(
        entry -> {
          String[] sources = own.getPropertySources(entry.getKey());
          if (sources != null && JOB_DEFAULTS.containsAll(List.of(sources))) {
            own.unset(entry.getKey());
          }
        });
  }

  SparkVitals vitals() {
    return vitals;
  }

  /** Removes what is left of this context, which has died, and starts the next. */
  SparkSessions replacedBy(Supplier<SparkSessions> starter) {
    teardown.run();
    SparkSessions next = starter.get();
    teardown.passIdsTo(next.teardown);
    return next;
  }

  SparkSession session(Settings settings) {
    return sessions.get(SparkSettings.forSession(settings));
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
    SQLConf conf = session.sessionState().conf();
    for (ConfigEntry<Object> size : SparkSettings.BUFFER_SIZES) {
      Object most = root.sessionState().conf().getConf(size);
      if (((Number) conf.getConf(size)).longValue() > ((Number) most).longValue()) {
        conf.setConf(size, most);
      }
    }
    return session;
  }

  @Override
  public void close() {
    root.stop();
  }
}
