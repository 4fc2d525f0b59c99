package dev.skep.api.backend;

/**
 * A backend that runs statements itself, in this JVM or in a worker, and so can provide services to
 * further workers. A backend that only routes statements to others does not implement this.
 */
public interface HostingBackend extends Backend {
  /** The services that this backend provides to the workers that depend on it. */
  Hosting hosting();

  /** Whether the calling JVM has lost this backend's Spark context, and has no new one yet. */
  boolean isRestartingSpark();
}
