package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
  @Test
  void runsInOrderRefusesWhenFullAndForgetsWhatIsWithdrawn() {
    WorkQueue queue = new WorkQueue("test", 1, 3);
    CompletableFuture<Void> gate = new CompletableFuture<>();
    List<String> ran = new CopyOnWriteArrayList<>();
    Runnable withdrawn = () -> ran.add("withdrawn");

    assertThat(queue.offer(gate::join)).isTrue();
    assertThat(queue.offer(() -> ran.add("first"))).isTrue();
    assertThat(queue.offer(withdrawn)).isTrue();
    assertThat(queue.offer(() -> ran.add("second"))).isTrue();
    assertThat(queue.offer(() -> ran.add("refused"))).isFalse();
    assertThat(queue.withdraw(withdrawn)).isTrue();
    assertThat(queue.offer(() -> ran.add("third"))).isTrue();
    gate.complete(null);

    await().untilAsserted(() -> assertThat(ran).containsExactly("first", "second", "third"));
  }
}
