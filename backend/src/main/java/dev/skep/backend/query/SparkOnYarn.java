package dev.skep.backend.query;

import static java.util.Map.entry;

import dev.skep.api.backend.Containers;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.JvmOptions;
import dev.skep.api.launch.LaunchSettings;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.engine.archive.RuntimeArchive;
import dev.skep.compiler.engine.archive.RuntimeCache;
import dev.skep.compiler.engine.archive.RuntimeSettings;
import dev.skep.warehouse.Warehouse;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.spark.SparkConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a Spark context needs, beyond a local one's settings, to have its executors in YARN's
 * containers.
 */
final class SparkOnYarn {
  private static final Logger LOG = LoggerFactory.getLogger(SparkOnYarn.class);
  private static final List<String> HADOOP_PREFIXES =
      List.of("fs.", "dfs.", "yarn.", "hadoop.", "ipc.");

  /** The administrator's own values win over these. */
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          // The driver's ports are open to the cluster's network.
          entry("spark.authenticate", "true"),
          // So that executors can go though the cluster has no shuffle service for this Spark.
          entry("spark.dynamicAllocation.shuffleTracking.enabled", "true"),
          // Spark keeps an executor for its shuffle files until a garbage collection has found
          // that their plan is unused.
          entry("spark.cleaner.periodicGC.interval", "5min"),
          // Statements are short, and the data is seldom where the few executors are.
          entry("spark.locality.wait", "0s"),
          entry("spark.scheduler.minRegisteredResourcesRatio", "0"),
          // An executor whose task ignores a kill ends itself, and YARN starts another.
          entry("spark.task.reaper.enabled", "true"),
          entry("spark.task.reaper.killTimeout", "10s"),
          entry("spark.task.reaper.pollingInterval", "2s"),
          // A few such ends over a worker's life must not fail its application.
          entry("spark.executor.failuresValidityInterval", "1min"),
          // The archive has Hadoop's client, so the cluster's own version does not matter.
          entry("spark.yarn.populateHadoopClasspath", "false"),
          // A second application master would be of no use, since the driver ends with the first.
          entry("spark.yarn.maxAppAttempts", "1"),
          entry("spark.yarn.clientLaunchMonitorInterval", "200ms"));

  private SparkOnYarn() {}

  static void configure(SparkConf conf, Settings server, Warehouse warehouse) {
    Configuration hadoop = warehouse.hadoopConf();
    DEFAULTS.forEach(conf::setIfMissing);
    for (String key : server.values().keySet()) {
      if (HADOOP_PREFIXES.stream().anyMatch(key::startsWith) && hadoop.getRaw(key) != null) {
        conf.setIfMissing("spark.hadoop." + key, hadoop.getRaw(key));
      }
    }
    if (isOnThisMachine(hadoop)) {
      SparkSettings.LOOPBACK.forEach(conf::setIfMissing);
    }
    // Skep cleans its scratch directory even after a kill. Nothing would clean Spark's default,
    // which is in the user's home directory.
    conf.setIfMissing("spark.yarn.stagingDir", warehouse.scratchDirectory("spark").toString());
    conf.set("spark.submit.deployMode", "client");
    conf.set("spark.yarn.archive", upload(hadoop));
    prepend(
        conf,
        "spark.yarn.tags",
        String.join(",", server.get(LaunchSettings.APPLICATION_TAGS)),
        ",");
    // Spark lists the archive's jars in no fixed order.
    prepend(
        conf,
        "spark.executor.extraClassPath",
        "__spark_libs__/" + RuntimeArchive.ENTRY_POINT,
        File.pathSeparator);
    prepend(conf, "spark.executor.extraJavaOptions", String.join(" ", JvmOptions.required()), " ");
  }

  private static boolean isOnThisMachine(Configuration hadoop) {
    InetAddress manager =
        new YarnConfiguration(hadoop)
            .getSocketAddr(
                YarnConfiguration.RM_ADDRESS,
                YarnConfiguration.DEFAULT_RM_ADDRESS,
                YarnConfiguration.DEFAULT_RM_PORT)
            .getAddress();
    return manager != null && manager.isLoopbackAddress();
  }

  private static String upload(Configuration hadoop) {
    try {
      return RuntimeCache.archiveFor(Containers.SPARK, hadoop, LOG::info).toString();
    } catch (IOException e) {
      throw SkepException.couldNot("upload Skep's jars to " + RuntimeSettings.DIRECTORY.key(), e);
    }
  }

  private static void prepend(SparkConf conf, String key, String value, String separator) {
    conf.set(key, conf.contains(key) ? value + separator + conf.get(key) : value);
  }
}
