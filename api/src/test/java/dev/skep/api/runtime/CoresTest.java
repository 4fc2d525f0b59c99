package dev.skep.api.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The policy, on two cores and a clock that the test moves. */
class CoresTest {
  private static final long TICK = Duration.ofMillis(20).toNanos();
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final Cores cores = new Cores(2);
  private long now;

  private static final class Task extends Cores.Claim {
    boolean obeys = true;
    boolean blocked;

    Task(AtomicLong statement) {
      super(statement);
    }

    @Override
    boolean isWaiting() {
      return obeys && isPaused();
    }

    @Override
    boolean isStalled() {
      return blocked;
    }

    @Override
    void wake() {}
  }

  @Test
  void aLoneStatementIsNeverPaused() {
    AtomicLong statement = new AtomicLong();
    List<Task> tasks = Stream.generate(() -> start(statement)).limit(5).toList();
    pass(10 * SECOND);

    assertThat(tasks).noneMatch(Task::isPaused);
  }

  @Test
  void aShortStatementHasMostOfTheCoresBesideTwelveLongOnes() {
    Stream.generate(() -> new AtomicLong(10 * SECOND)).limit(12).forEach(this::start);
    pass(SECOND);
    AtomicLong newcomer = new AtomicLong();
    start(newcomer);
    start(newcomer);
    pass(SECOND);

    assertThat(newcomer.get()).isGreaterThan(3 * SECOND / 2);
  }

  @Test
  void equalStatementsShareTheCoresEvenly() {
    List<AtomicLong> statements = Stream.generate(AtomicLong::new).limit(4).toList();
    statements.forEach(this::start);
    pass(60 * SECOND);

    assertThat(statements).allSatisfy(one -> assertThat(one.get() / SECOND).isBetween(25L, 35L));
  }

  @Test
  void aLongStatementIsNotStarvedByShorterOnes() {
    AtomicLong old = new AtomicLong(1000 * SECOND);
    start(old);
    start(new AtomicLong());
    start(new AtomicLong());
    pass(10 * SECOND);

    assertThat(old.get() / SECOND - 1000).isBetween(3L, 4L);
  }

  @Test
  void threadsThatDoNotPauseHoldNoCore() {
    start(new AtomicLong()).obeys = false;
    start(new AtomicLong()).obeys = false;
    pass(10 * SECOND);

    assertThat(start(new AtomicLong(SECOND)).isPaused()).isFalse();
  }

  @Test
  void theCoreOfABlockedThreadGoesToThePausedOneThatItMayWaitFor() {
    Task holder = start(new AtomicLong(10 * SECOND));
    Task waiter = start(new AtomicLong());
    start(new AtomicLong());
    assertThat(holder.isPaused()).isTrue();

    waiter.blocked = true;
    pass(TICK);

    assertThat(holder.isPaused()).isFalse();
  }

  private Task start(AtomicLong statement) {
    Task task = new Task(statement);
    cores.add(task, now);
    return task;
  }

  private void pass(long nanos) {
    for (long end = now + nanos; now < end; ) {
      now += TICK;
      cores.tick(now);
    }
  }
}
