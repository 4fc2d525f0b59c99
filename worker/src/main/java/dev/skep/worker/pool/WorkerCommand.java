package dev.skep.worker.pool;

import dev.skep.api.launch.JvmOptions;
import dev.skep.api.security.Disclosure;
import dev.skep.api.security.KerberosSettings;
import dev.skep.api.settings.ClusterFiles;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the command that starts a worker's JVM. Any local user can read a command line, so the
 * only settings on it are memory sizes.
 */
final class WorkerCommand {
  private WorkerCommand() {}

  static ProcessBuilder of(LaunchSpec launch, Path workDirectory, Path temporaryDirectory)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JvmOptions.required());
    command.add(
        inFile(
            Stream.concat(
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .filter(WorkerCommand::isInherited),
                Stream.of("-Djava.io.tmpdir=" + temporaryDirectory)),
            workDirectory.resolve("inherited.options")));
    command.add("-Dlog4j2.configurationFile=classpath:dev/skep/worker/pool/log4j2.xml");
    command.add("-Xmx" + launch.allocation().heapMb() + "m");
    command.add("-XX:MaxDirectMemorySize=" + launch.allocation().overheadMb() + "m");
    command.add(
        inFile(
            Arrays.stream(launch.tenant().settings().get(WorkerSettings.JAVA_OPTIONS).split("\\s+"))
                .filter(option -> !option.isEmpty()),
            workDirectory.resolve("given.options")));
    command.add(WorkerMain.class.getName());

    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    List<String> classPath =
        new ArrayList<>(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
    List<String> serverSites = classPath.stream().filter(WorkerCommand::hasSiteFiles).toList();
    SiteFolders sites =
        new SiteFolders(
            launch
                .tenant()
                .siteDirectory()
                .map(List::of)
                .orElse(serverSites.stream().map(Path::of).toList()));
    classPath.removeAll(serverSites);
    Path keytab = Path.of(launch.tenant().settings().get(KerberosSettings.KEYTAB));
    classPath.add(sites.linkForWorker(workDirectory.resolve("hadoop"), keytab).toString());
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("YARN_CONF_DIR", "SPARK_CONF_DIR", "SPARK_HOME", "SPARK_USER"));
    Path sent =
        sites.copyForCluster(
            workDirectory.resolve("hadoop-sent"), new Disclosure(launch.tenant().settings()));
    builder.environment().put("HADOOP_CONF_DIR", sent.toString());
    builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
    return builder;
  }

  /**
   * Options may hold passwords, and every local user can read a command line. Returns the argument
   * that stands for them.
   */
  private static String inFile(Stream<String> options, Path file) throws IOException {
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.write(
        file,
        options
            .map(
                option ->
                    '"'
                        + option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
                        + '"')
            .toList());
    return "@" + file;
  }

  /**
   * Whether a worker inherits this option of the gateway's JVM. The class data archive is valid for
   * both, since their class paths start alike. JMX options are left out, since two JVMs cannot
   * listen on one port.
   */
  private static boolean isInherited(String option) {
    return option.startsWith("-XX:SharedArchiveFile=")
        || (option.startsWith("-D") && !option.startsWith("-Dcom.sun.management."));
  }

  private static boolean hasSiteFiles(String entry) {
    return ClusterFiles.NAMES.stream().anyMatch(name -> Files.exists(Path.of(entry, name)));
  }
}
