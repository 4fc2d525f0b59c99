package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.api.memory.BufferPool;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeliveryTest {
  private static final long PAGE_BYTES = 1 << 20;

  private final BufferPool pages = new BufferPool(PAGE_BYTES);
  private final BufferPool slowClients = new BufferPool(2 * PAGE_BYTES);
  private final AtomicInteger disconnected = new AtomicInteger();

  @Test
  void slowClientsGiveWayToOthersAndOnlyThosePastTheirPoolAreDisconnected() {
    Runnable first = stalled();
    stalled();
    assertThat(disconnected).hasValue(0);

    stalled();
    assertThat(disconnected).hasValue(1);

    first.run();
    stalled();
    assertThat(disconnected).hasValue(1);
  }

  private Runnable stalled() {
    BufferPool.Lease room = pages.lease();
    assertThat(room.tryResize(PAGE_BYTES)).isTrue();
    Delivery delivery = new Delivery(room, PAGE_BYTES, Duration.ZERO, slowClients);
    await().until(() -> room.bytes() == 0);
    return delivery.begin(disconnected::incrementAndGet);
  }
}
