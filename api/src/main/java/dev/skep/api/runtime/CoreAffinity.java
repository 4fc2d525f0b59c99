package dev.skep.api.runtime;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Keeps one thread to the JVM's last core, through Linux's {@code taskset}. All threads that cannot
 * be stopped go there, so together they cost one core at most. A lower priority would not do: it
 * saves nothing of a container's quota, and only root could raise it again when the thread returns
 * to its pool.
 */
final class CoreAffinity {
  private static final System.Logger LOG = System.getLogger(CoreAffinity.class.getName());
  private static final String ALLOWED = "Cpus_allowed_list:";
  private static final Set<CoreAffinity> CONFINED = new HashSet<>();
  private static final ThreadLocal<CoreAffinity> OF_THREAD =
      ThreadLocal.withInitial(CoreAffinity::new);

  /** The kernel's id of the thread, which only the thread itself can find out. */
  private final Optional<String> id = ownId();

  private CoreAffinity() {}

  static CoreAffinity ofThread() {
    return OF_THREAD.get();
  }

  private static Optional<String> ownId() {
    try {
      return Optional.of(Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName())
          .map(Path::toString);
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  void confine() {
    synchronized (CONFINED) {
      CONFINED.add(this);
      id.ifPresent(thread -> taskset("-pc", cores -> cores.replaceAll(".*[-,]", ""), thread));
    }
  }

  /** A new thread inherits its creator's cores, so the last thread to leave frees all of them. */
  void release() {
    synchronized (CONFINED) {
      CONFINED.remove(this);
      id.ifPresent(thread -> taskset("-pc", cores -> cores, thread));
      if (id.isPresent() && CONFINED.isEmpty()) {
        taskset("-apc", cores -> cores, String.valueOf(ProcessHandle.current().pid()));
      }
    }
  }

  /** The choice is given the JVM's cores, as a list such as {@code 0-3,8}. */
  private static void taskset(String options, UnaryOperator<String> choice, String target) {
    try {
      String cores =
          Files.readAllLines(Path.of("/proc/self/status")).stream()
              .filter(line -> line.startsWith(ALLOWED))
              .map(line -> line.substring(ALLOWED.length()).strip())
              .findFirst()
              .orElseThrow(() -> new IOException("The kernel does not list the JVM's cores"));
      new ProcessBuilder("taskset", options, choice.apply(cores), target)
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.INHERIT)
          .start()
          // The thread of a killed task is often interrupted, and must still wait.
          .onExit()
          .join();
    } catch (IOException e) {
      LOG.log(Level.WARNING, "Could not choose the cores of a thread that does not stop", e);
    }
  }
}
