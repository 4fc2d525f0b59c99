package dev.skep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.session.operation.StatementRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks into a running server from outside, with the JDK's {@code jcmd} and Linux's {@code /proc}.
 */
public final class ServerProbe {
  private final SkepServer server;

  public ServerProbe(SkepServer server) {
    this.server = server;
  }

  /** Collects garbage, then gives the bytes in use and the instances of each class. */
  public Heap heap() {
    Map<String, Long> instances = new HashMap<>();
    long bytes = 0;
    Matcher line =
        Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)").matcher(jcmd("GC.class_histogram"));
    while (line.find()) {
      instances.merge(line.group(3), Long.parseLong(line.group(1)), Long::sum);
      bytes += Long.parseLong(line.group(2));
    }
    assertThat(instances).isNotEmpty();
    return new Heap(bytes, instances);
  }

  /** What is live on the heap. */
  public record Heap(long bytes, Map<String, Long> instances) {
    public long count(Class<?> type) {
      return instances.getOrDefault(type.getName(), 0L);
    }
  }

  /**
   * Each Java thread's name and stack, leaving out pools' idle threads that are about to expire.
   */
  public List<String> threads() {
    return Arrays.stream(jcmd("Thread.print").split("\n\n"))
        .filter(thread -> thread.contains("Thread.State"))
        .filter(
            thread ->
                !(thread.contains("Queue.poll(") && thread.contains("ThreadPoolExecutor.getTask(")))
        .toList();
  }

  /** The threads that work on a statement or on one of its tasks. */
  public List<String> busyThreads() {
    return threads().stream()
        .filter(
            thread ->
                thread.contains(StatementRunner.class.getName())
                    || thread.contains("Executor$TaskRunner.run"))
        .toList();
  }

  public long descriptors() {
    return walk(Path.of("/proc", String.valueOf(server.pid()), "fd")).size();
  }

  /** The paths in the data directory whose names hold any of the given ids. */
  public List<Path> filesNamedAfter(Collection<String> ids) {
    return files().stream()
        .filter(path -> ids.stream().anyMatch(path.toString()::contains))
        .toList();
  }

  public List<Path> files() {
    return walk(server.dataDirectory());
  }

  /** Files come and go while the server runs, which {@link Files#walk} does not tolerate. */
  private static List<Path> walk(Path directory) {
    List<Path> found = new ArrayList<>();
    for (String name : requireNonNullElse(directory.toFile().list(), new String[0])) {
      Path child = directory.resolve(name);
      found.add(child);
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        found.addAll(walk(child));
      }
    }
    return found;
  }

  private String jcmd(String command) {
    try {
      Process process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                  String.valueOf(server.pid()),
                  command)
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
