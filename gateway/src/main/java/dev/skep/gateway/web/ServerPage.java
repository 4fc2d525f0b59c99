package dev.skep.gateway.web;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.memory.MemoryLedger;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.time.Instant;
import java.util.List;
import java.util.Properties;

/**
 * The server itself. It names no user, tenant or table, so every viewer sees the same.
 *
 * @param health as {@code /health} gives it
 * @param readiness as {@code /ready} gives it
 * @param urls one for each port and each way to log in there
 */
record ServerPage(
    String health,
    String readiness,
    boolean ready,
    boolean draining,
    String version,
    String javaVersion,
    Instant started,
    long uptimeMillis,
    List<String> urls,
    ServerPage.Memory memory) {
  private static final String VERSION = readVersion();

  /** The heap of the server's own JVM, and the part of it that statements have accounted for. */
  record Memory(
      long heapUsedBytes, long heapMaxBytes, long statementsBytes, long statementsMaxBytes) {}

  static ServerPage of(Readiness readiness, List<String> urls) {
    RuntimeMXBean jvm = ManagementFactory.getRuntimeMXBean();
    MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    MemoryLedger ledger = MemoryLedger.ofJvm();
    return new ServerPage(
        "ok",
        readiness.word(),
        readiness == Readiness.READY,
        readiness == Readiness.STOPPING,
        VERSION,
        Runtime.version().toString(),
        Instant.ofEpochMilli(jvm.getStartTime()),
        jvm.getUptime(),
        urls,
        new Memory(heap.getUsed(), heap.getMax(), ledger.held(), ledger.limits().total().bytes()));
  }

  /** Maven puts this file in the jar, so classes that are run from a folder have none. */
  private static String readVersion() {
    Properties jar = new Properties();
    try (InputStream file =
        ServerPage.class.getResourceAsStream("/META-INF/maven/dev.skep/gateway/pom.properties")) {
      jar.load(requireNonNullElse(file, InputStream.nullInputStream()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jar.getProperty("version", "unpackaged");
  }
}
