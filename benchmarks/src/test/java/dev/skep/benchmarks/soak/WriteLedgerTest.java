package dev.skep.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.soak.WriteLedger.Found;
import dev.skep.benchmarks.soak.WriteLedger.Mode;
import dev.skep.benchmarks.soak.WriteLedger.Outcome;
import dev.skep.benchmarks.soak.WriteLedger.Write;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WriteLedgerTest {
  private static final Found WHOLE = new Found(5, 5);

  private final WriteLedger ledger = new WriteLedger();

  private long write(Mode mode, Outcome outcome) {
    Write write = ledger.begin(5, mode);
    ledger.settle(write, outcome);
    return write.id();
  }

  private List<String> audit(Map<Long, Found> table) {
    return ledger.audit(() -> table);
  }

  @Test
  void anAcknowledgedWriteIsThereExactlyOnce() {
    long id = write(Mode.APPEND, Outcome.ACKNOWLEDGED);

    assertThat(audit(Map.of(id, WHOLE))).isEmpty();
    assertThat(audit(Map.of())).containsExactly("write 0 was acknowledged, but is lost");
    assertThat(audit(Map.of(id, new Found(10, 5)))).singleElement().asString().contains("10 are");
    assertThat(audit(Map.of(id, new Found(5, 4)))).hasSize(1);
    assertThat(audit(Map.of(id, WHOLE, 7L, WHOLE))).containsExactly("write 7 was never sent");
  }

  @Test
  void aRefusedWriteIsAbsent() {
    long kept = write(Mode.APPEND, Outcome.ACKNOWLEDGED);
    long refused = write(Mode.OVERWRITE, Outcome.REFUSED);

    assertThat(audit(Map.of(kept, WHOLE))).isEmpty();
    assertThat(audit(Map.of(refused, WHOLE))).hasSize(2);
  }

  @Test
  void aWriteOfUnknownOutcomeIsWholeOrAbsent() {
    long id = write(Mode.APPEND, Outcome.UNKNOWN);

    assertThat(audit(Map.of())).isEmpty();
    assertThat(audit(Map.of(id, WHOLE))).isEmpty();
    assertThat(audit(Map.of(id, new Found(3, 3)))).hasSize(1);
  }

  @Test
  void anOverwriteRemovesWhatCameBefore() {
    long before = write(Mode.APPEND, Outcome.ACKNOWLEDGED);
    long overwrite = write(Mode.OVERWRITE, Outcome.ACKNOWLEDGED);
    long after = write(Mode.APPEND, Outcome.ACKNOWLEDGED);

    assertThat(audit(Map.of(overwrite, WHOLE, after, WHOLE))).isEmpty();
    assertThat(audit(Map.of(before, WHOLE, overwrite, WHOLE)))
        .containsExactly(
            "write 0 was overwritten, but is there", "write 2 was acknowledged, but is lost");
  }

  @Test
  void anOverwriteOfUnknownOutcomeHasHappenedOrNot() {
    long before = write(Mode.APPEND, Outcome.ACKNOWLEDGED);
    long overwrite = write(Mode.OVERWRITE, Outcome.UNKNOWN);

    assertThat(audit(Map.of(before, WHOLE))).isEmpty();
    assertThat(audit(Map.of(overwrite, WHOLE))).isEmpty();
    assertThat(audit(Map.of())).hasSize(1);
    assertThat(audit(Map.of(before, WHOLE, overwrite, WHOLE))).hasSize(1);
  }

  @Test
  void aWriteDuringTheAuditMayBeSeenOrMissed() {
    assertThat(
            ledger.audit(
                () -> {
                  write(Mode.APPEND, Outcome.ACKNOWLEDGED);
                  return Map.of(write(Mode.APPEND, Outcome.ACKNOWLEDGED), WHOLE);
                }))
        .isEmpty();
  }

  @Test
  void aLaterFailureDoesNotTakeAnAcknowledgementBack() {
    Write write = ledger.begin(5, Mode.APPEND);
    ledger.settle(write, Outcome.ACKNOWLEDGED);
    ledger.settle(write, Outcome.REFUSED);

    assertThat(audit(Map.of())).hasSize(1);
  }
}
