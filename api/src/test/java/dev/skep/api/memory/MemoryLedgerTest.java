package dev.skep.api.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryLimits.Limit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryLedgerTest {
  private static final long MB = 1 << 20;

  private final MemoryLedger ledger =
      new MemoryLedger(
          new MemoryLimits(new Limit(400 * MB, "one.key"), new Limit(500 * MB, "total.key")));
  private final List<SkepException> stops = new ArrayList<>();

  private MemoryAccount account() {
    return ledger.open(stops::add);
  }

  @Test
  void aStatementPastItsLimitIsToldItsLargestOperatorAndTheKey() {
    MemoryAccount account = account();
    account.reserve("collect_list").grow(390 * MB);
    Reservation last = account.reserve("a window");

    assertThatThrownBy(() -> last.grow(20 * MB))
        .hasMessage(
            "Not enough memory for collect_list: the statement needs at least 412 MB, and one"
                + " statement may hold 400 MB (one.key)");
    assertThatThrownBy(() -> last.grow(Long.MAX_VALUE)).hasMessageContaining("a window");
    assertThat(last.bytes()).isZero();
    assertThat(stops).isEmpty();
  }

  @Test
  void whenTheTotalIsUsedUpTheLargestIsStoppedAndNotTheLastToAsk() {
    List<Reservation> large = new ArrayList<>();
    large.add(ledger.open(error -> large.get(0).close()).reserve("percentile"));
    large.get(0).grow(300 * MB);
    account().reserve("a map join").grow(150 * MB);

    account().reserve("a window").grow(100 * MB);

    assertThat(stops).isEmpty();
    assertThatThrownBy(() -> large.get(0).grow(1))
        .hasMessageContainingAll("percentile", "total.key");
  }

  @Test
  void theLastToAskFailsIfItWouldBeTheLargest() {
    account().reserve("a map join").grow(200 * MB);

    assertThatThrownBy(() -> account().reserve("percentile").grow(350 * MB))
        .hasMessageContainingAll("percentile", "total.key");
    assertThat(stops).isEmpty();
  }

  @Test
  void aSmallStatementDoesNotWaitForOneThatIsSlowToStop() {
    account().reserve("percentile").grow(398 * MB);
    account().reserve("a map join").grow(100 * MB - 1);

    account().reserve("a window").grow(1000);
    account().reserve("a window").grow(1000);

    assertThat(stops).singleElement().asString().contains("percentile");
  }

  @Test
  void whatCanSpillLeavesRoomForWhatCannot() {
    Reservation first = account().reserve("a sort");
    Reservation second = account().reserve("a sort");

    assertThat(first.tryGrow(190 * MB)).isTrue();
    assertThat(first.tryGrow(20 * MB)).isFalse();
    assertThat(second.tryGrow(100 * MB)).isFalse();
    assertThat(first.bytes()).isEqualTo(190 * MB);
  }

  @Test
  void closingGivesEverythingBackOnceAndKeepsThePeak() {
    MemoryAccount account = account();
    Reservation reservation = account.reserve("a sort");
    reservation.grow(100 * MB);
    reservation.resize(10 * MB);
    assertThat(ledger.held()).isBetween(10 * MB, 12 * MB);

    account.close();
    reservation.close();

    assertThat(ledger.held()).isZero();
    assertThat(account.peak()).isBetween(100 * MB, 101 * MB);
  }
}
