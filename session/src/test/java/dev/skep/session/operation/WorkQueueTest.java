package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.api.runtime.Requester;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
  private static final Requester ALICE = new Requester("alice", "a");

  private final CompletableFuture<Void> gate = new CompletableFuture<>();
  private final List<String> ran = new CopyOnWriteArrayList<>();

  @AfterEach
  void endTasks() {
    gate.complete(null);
  }

  @Test
  void runsInOrderRefusesWhenFullAndForgetsWhatIsWithdrawn() {
    WorkQueue queue = new WorkQueue("test", 1, 3);
    Runnable withdrawn = () -> ran.add("withdrawn");

    assertThat(queue.offer(ALICE, gate::join)).isTrue();
    assertThat(queue.offer(ALICE, () -> ran.add("first"))).isTrue();
    assertThat(queue.offer(ALICE, withdrawn)).isTrue();
    assertThat(queue.offer(ALICE, () -> ran.add("second"))).isTrue();
    assertThat(queue.offer(ALICE, () -> ran.add("refused"))).isFalse();
    assertThat(queue.withdraw(withdrawn)).isTrue();
    assertThat(queue.offer(ALICE, () -> ran.add("third"))).isTrue();
    gate.complete(null);

    await().untilAsserted(() -> assertThat(ran).containsExactly("first", "second", "third"));
  }

  @Test
  void usersWhoFillTheQueueKeepNeitherOthersNorTheirOwnIdleSessionsOut() {
    WorkQueue queue = new WorkQueue("test", 100, 100);

    assertThat(fill(queue, ALICE)).isEqualTo(200);
    queue.offer(new Requester("alice", "another"), () -> ran.add("alice"));
    await().until(() -> ran.contains("alice"));
    assertThat(fill(queue, new Requester("bob", "b"))).isPositive();
    assertThat(fill(queue, new Requester("carol", "c"))).isPositive();
    assertThat(queue.offer(new Requester("dave", "d"), () -> ran.add("dave"))).isTrue();

    await().until(() -> ran.contains("dave"));
  }

  @Test
  void aFreePlaceGoesToTheUserWhoHasFewest() {
    WorkQueue queue = new WorkQueue("test", 2, 2);
    CompletableFuture<Void> first = new CompletableFuture<>();
    queue.offer(ALICE, first::join);
    queue.offer(ALICE, gate::join);
    queue.offer(ALICE, () -> ran.add("alice"));
    queue.offer(new Requester("bob", "b"), () -> ran.add("bob"));

    first.complete(null);

    await().untilAsserted(() -> assertThat(ran).containsExactly("bob", "alice"));
  }

  /** Offers tasks that wait for the gate until one is refused, and returns how many were not. */
  private int fill(WorkQueue queue, Requester requester) {
    int accepted = 0;
    while (queue.offer(requester, gate::join)) {
      accepted++;
    }
    return accepted;
  }

  @Test
  void aTaskThatNeverEndsGivesUpItsPlaceWhenItIsWithdrawn() {
    WorkQueue queue = new WorkQueue("test", 1, 3);
    Runnable stuck = gate::join;
    queue.offer(ALICE, stuck);
    queue.offer(ALICE, () -> ran.add("next"));

    assertThat(queue.withdraw(stuck)).isFalse();

    await().untilAsserted(() -> assertThat(ran).containsExactly("next"));
  }
}
