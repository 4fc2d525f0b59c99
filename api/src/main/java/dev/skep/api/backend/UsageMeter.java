package dev.skep.api.backend;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Adds up the usage of a statement's parts whenever it is read. Any thread may use it. */
public final class UsageMeter {
  private final Set<Supplier<Usage>> parts = new HashSet<>();
  private Usage ofEndedParts = Usage.NONE;

  public synchronized void add(Supplier<Usage> part) {
    parts.add(part);
  }

  /**
   * Keeps a part's last figures and lets go of the part, as a statement may have very many tasks.
   */
  public synchronized void end(Supplier<Usage> part) {
    if (parts.remove(part)) {
      ofEndedParts = ofEndedParts.plus(part.get());
    }
  }

  public synchronized Usage read() {
    return parts.stream().map(Supplier::get).reduce(ofEndedParts, Usage::plus);
  }
}
