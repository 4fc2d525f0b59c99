package dev.skep.worker.wire;

import dev.skep.api.backend.Usage;
import dev.skep.api.backend.UsageMeter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tells the gateway what a statement in this worker has used: each second while it works, and when
 * it ends. Nothing is sent after that, since the gateway then reads only while its client fetches.
 */
final class UsageReports {
  private final UsageMeter meter = new UsageMeter();
  private final Consumer<Reply> gateway;
  private final Executor inASecond;
  private Usage sent = Usage.NONE;
  private boolean working;

  UsageReports(Consumer<Reply> gateway, Executor threads) {
    this.gateway = gateway;
    this.inASecond = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, threads);
  }

  void add(Supplier<Usage> part) {
    meter.add(part);
  }

  synchronized void begin() {
    working = true;
    inASecond.execute(this::repeat);
  }

  synchronized void end() {
    working = false;
    send();
  }

  private synchronized void repeat() {
    if (working) {
      send();
      inASecond.execute(this::repeat);
    }
  }

  private void send() {
    Usage now = meter.read();
    if (!now.equals(sent)) {
      sent = now;
      gateway.accept(new Reply.Used(now));
    }
  }
}
