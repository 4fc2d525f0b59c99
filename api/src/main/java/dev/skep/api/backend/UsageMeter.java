package dev.skep.api.backend;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Adds up the usage of a statement's parts whenever it is read. Any thread may use it. */
public final class UsageMeter {
  private final Queue<Supplier<Usage>> parts = new ConcurrentLinkedQueue<>();

  public void add(Supplier<Usage> part) {
    parts.add(part);
  }

  public Usage read() {
    return parts.stream().map(Supplier::get).reduce(Usage.NONE, Usage::plus);
  }
}
