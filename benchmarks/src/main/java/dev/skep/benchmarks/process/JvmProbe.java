package dev.skep.benchmarks.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads what another JVM uses from outside, through {@code jcmd} and Linux's /proc. Sizes are in
 * bytes.
 */
public final class JvmProbe {
  private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");
  private static final Pattern CODE_HEAP = Pattern.compile("(?m)^Code.* used=(\\d+)Kb");
  private static final Pattern METASPACE = Pattern.compile("Metaspace\\s+used (\\d+)K");
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");
  private static final Pattern THREADS = Pattern.compile("Threads:\\s+(\\d+)");
  private static final Duration CLOCK_TICK = Duration.ofMillis(10);
  private static final Duration LONGEST_COMMAND = Duration.ofMinutes(1);

  private final String processId;

  public JvmProbe(ProcessHandle jvm) {
    this.processId = Long.toString(jvm.pid());
  }

  /** Forces a full collection, and returns what it leaves. */
  public long liveHeap() throws IOException {
    // The histogram's own collection is skipped while native code holds an array.
    return sum(HISTOGRAM_TOTAL, jcmd("GC.run\nGC.class_histogram"));
  }

  public long codeCache() throws IOException {
    return sum(CODE_HEAP, jcmd("Compiler.codecache")) * 1024;
  }

  public long metaspace() throws IOException {
    return sum(METASPACE, jcmd("GC.heap_info")) * 1024;
  }

  public long resident() throws IOException {
    return sum(RESIDENT, Files.readString(proc("status"))) * 1024;
  }

  public long threads() throws IOException {
    return sum(THREADS, Files.readString(proc("status")));
  }

  public long descriptors() throws IOException {
    try (Stream<Path> open = Files.list(proc("fd"))) {
      return open.count();
    }
  }

  /** The files that the JVM has mapped into its memory, such as its native libraries. */
  public List<Path> mappedFiles() throws IOException {
    return Files.readAllLines(proc("maps")).stream()
        .filter(line -> line.contains("/"))
        .map(line -> Path.of(line.substring(line.indexOf('/'))))
        .toList();
  }

  /** The processor time of the JVM, and of those of its children that have ended. */
  public Duration processorTime() throws IOException {
    String stat = Files.readString(proc("stat"));
    String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
    // These are utime, stime, cutime and cstime in proc(5).
    return CLOCK_TICK.multipliedBy(
        Arrays.stream(afterName, 11, 15).mapToLong(Long::parseLong).sum());
  }

  private Path proc(String name) {
    return Path.of("/proc", processId, name);
  }

  private String jcmd(String command) throws IOException {
    Process jcmd =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                processId,
                command)
            .redirectErrorStream(true)
            .start();
    CompletableFuture.delayedExecutor(LONGEST_COMMAND.toSeconds(), TimeUnit.SECONDS)
        .execute(jcmd::destroyForcibly);
    return new String(jcmd.getInputStream().readAllBytes(), UTF_8);
  }

  private long sum(Pattern figure, String text) throws IOException {
    return figure
        .matcher(text)
        .results()
        .map(match -> Long.valueOf(match.group(1)))
        .reduce(Long::sum)
        .orElseThrow(() -> new IOException("Cannot measure process " + processId + ": " + text));
  }
}
