package dev.skep.benchmarks.soak;

import com.google.common.collect.Streams;
import com.google.common.io.Files;
import dev.skep.benchmarks.process.JvmProbe;
import dev.skep.benchmarks.process.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;

/** Measures a server from outside. */
final class Sampler {
  /** The folders of temporary files. Names that start with {@code .skep} are those of commits. */
  private static final Set<String> SCRATCH_FOLDERS =
      Set.of("scratch", "spark", "local-jobs", "workers", Soak.TEMPORARY_FOLDER);

  private final ServerProcess server;
  private final JvmProbe jvm;
  private final Path directory;

  Sampler(ServerProcess server, Path directory) {
    this.server = server;
    this.jvm = new JvmProbe(server.handle());
    this.directory = directory;
  }

  Sample take(Duration time) throws IOException {
    // Scratch space comes first, because Spark removes files when a collection frees their owners.
    LongSummaryStatistics scratch = scratchSizes();
    return new Sample(
        time,
        Map.of(
            Resource.SCRATCH, scratch.getSum() >> 20,
            Resource.SCRATCH_ENTRIES, scratch.getCount(),
            Resource.DESCRIPTORS, jvm.descriptors(),
            Resource.RESIDENT, jvm.resident() >> 20,
            Resource.HEAP, jvm.liveHeap() >> 20,
            Resource.CODE_CACHE, jvm.codeCache() >> 20,
            Resource.METASPACE, jvm.metaspace() >> 20,
            // Threads come last, since the collection makes Spark start some for its cleaning.
            Resource.THREADS, jvm.threads()));
  }

  /** The processor time so far of the server and of all its workers, living or dead. */
  Duration processorTime() throws IOException {
    return server.workers().stream()
        .flatMap(worker -> worker.info().totalCpuDuration().stream())
        .reduce(jvm.processorTime(), Duration::plus);
  }

  /** Walks with {@code File}, which takes an entry that vanishes meanwhile for an empty one. */
  private LongSummaryStatistics scratchSizes() throws IOException {
    Set<Path> loaded = loadedLibraries();
    return Streams.stream(Files.fileTraverser().breadthFirst(directory.toFile()))
        .filter(
            file ->
                Streams.stream(directory.relativize(file.toPath())).anyMatch(Sampler::isScratch))
        .filter(file -> !loaded.contains(file.toPath()))
        .mapToLong(File::length)
        .summaryStatistics();
  }

  /**
   * Each JVM unpacks large native libraries when it first needs them. They count as scratch space
   * only if they outlive it, or the figure would jump with each worker's start.
   */
  private Set<Path> loadedLibraries() throws IOException {
    Set<Path> loaded = new HashSet<>(jvm.mappedFiles());
    for (ProcessHandle worker : server.workers()) {
      try {
        loaded.addAll(new JvmProbe(worker).mappedFiles());
      } catch (IOException e) {
        if (worker.isAlive()) {
          throw e;
        }
      }
    }
    return loaded;
  }

  private static boolean isScratch(Path name) {
    return SCRATCH_FOLDERS.contains(name.toString()) || name.toString().startsWith(".skep");
  }
}
