package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.memory.BufferPool;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import dev.skep.api.type.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultCursorTest {
  private static final List<Column> COLUMNS = List.of(Column.ofString("n"));

  private static final BufferPool PAGES = new BufferPool(64 << 20);

  private static RowBatch batch(int from, int to) {
    return RowBatch.of(COLUMNS, IntStream.range(from, to).mapToObj(List::of).toList());
  }

  private static List<Integer> numbers(Page page) {
    return IntStream.range(0, page.rowCount())
        .mapToObj(row -> Integer.valueOf(page.columns().get(0).getText(row)))
        .toList();
  }

  @Test
  void onlyTheLastPageIsShortWhateverTheBatches() {
    Random random = new Random(7);
    for (int trial = 0; trial < 200; trial++) {
      List<RowBatch> batches = new ArrayList<>();
      int total = 0;
      for (int count = random.nextInt(6); count > 0; count--) {
        int size = random.nextInt(8);
        batches.add(batch(total, total + size));
        total += size;
      }
      ResultCursor cursor = new ResultCursor(COLUMNS, RowSource.of(batches), Long.MAX_VALUE, PAGES);
      int maxRows = 1 + random.nextInt(10);
      for (int first = 0; first < total + maxRows; first += maxRows) {
        Page page = cursor.fetch(FetchFrom.CURRENT_POSITION, maxRows);
        int end = Math.min(total, first + maxRows);
        assertThat(numbers(page)).isEqualTo(IntStream.range(first, end).boxed().toList());
        assertThat(page.hasMore()).isEqualTo(end < total);
        assertThat(page.firstRow()).isEqualTo(Math.min(first, total));
      }
    }
  }

  @Test
  void spillingBetweenFetchesAndRewindsChangesNoPage(@TempDir Path folder) throws IOException {
    Random random = new Random(11);
    SpillDirectory directory = new SpillDirectory(folder);
    for (int trial = 0; trial < 100; trial++) {
      List<RowBatch> batches = new ArrayList<>();
      int total = 0;
      for (int count = 2 + random.nextInt(5); count > 0; count--) {
        batches.add(batch(total, total + 100));
        total += 100;
      }
      RowSource rows =
          trial % 2 == 0
              ? RowSource.of(batches)
              : SpilledRows.copy(RowSource.of(batches), directory.newFile(), () -> {});
      try (ResultCursor cursor =
          new ResultCursor(
              COLUMNS, new ReadAhead(rows, ForkJoinPool.commonPool()), Long.MAX_VALUE, PAGES)) {
        int first = 0;
        for (int step = 0; step < 20; step++) {
          for (int spills = random.nextInt(3); spills > 0; spills--) {
            cursor.spill(directory);
            assertThat(cursor.heapBytes()).isZero();
          }
          FetchFrom from = random.nextInt(8) == 0 ? FetchFrom.START : FetchFrom.CURRENT_POSITION;
          first = from == FetchFrom.START ? 0 : first;
          int maxRows = 25 * (1 + random.nextInt(6));
          int end = Math.min(total, first + maxRows);
          Page page = cursor.fetch(from, maxRows);
          assertThat(numbers(page)).isEqualTo(IntStream.range(first, end).boxed().toList());
          assertThat(page.hasMore()).isEqualTo(end < total);
          first = end;
        }
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void spillsThatRaceWithFetchesAndTheCloseLoseNoRowAndLeaveNoFile(@TempDir Path folder) {
    SpillDirectory directory = new SpillDirectory(folder);
    List<RowBatch> batches =
        IntStream.range(0, 20).mapToObj(at -> batch(100 * at, 100 * at + 100)).toList();
    for (int trial = 0; trial < 40; trial++) {
      RowSource rows =
          trial % 2 == 0
              ? RowSource.of(batches)
              : SpilledRows.copy(RowSource.of(batches), directory.newFile(), () -> {});
      ResultCursor cursor =
          new ResultCursor(
              COLUMNS, new ReadAhead(rows, ForkJoinPool.commonPool()), Long.MAX_VALUE, PAGES);
      CompletableFuture<Void> spills =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 300).forEach(spill -> cursor.spill(directory)),
              work -> new Thread(work).start());
      List<Integer> fetched = new ArrayList<>();
      while (!cursor.isExhausted()) {
        fetched.addAll(numbers(cursor.fetch(FetchFrom.CURRENT_POSITION, 30)));
      }
      cursor.close();
      spills.join();

      assertThat(fetched).isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void stopsAtTheByteLimitButAlwaysMovesOn() {
    List<RowBatch> batches = List.of(batch(0, 10));
    long twoRows = batch(0, 2).sizeInBytes();
    assertThat(
            numbers(
                new ResultCursor(COLUMNS, RowSource.of(batches), twoRows, PAGES)
                    .fetch(FetchFrom.START, 10)))
        .containsExactly(0, 1);
    assertThat(
            numbers(
                new ResultCursor(COLUMNS, RowSource.of(batches), 0, PAGES)
                    .fetch(FetchFrom.START, 10)))
        .containsExactly(0);
  }

  @Test
  void aFailedReadIsNotSkippedByTheNextFetch() {
    RowSource rows = RowSource.of(List.of(batch(0, 2), batch(2, 4), batch(4, 6)));
    RowSource failingOnce =
        new RowSource() {
          private int reads;

          @Override
          public RowBatch next() {
            RowBatch next = rows.next();
            if (++reads == 2) {
              throw new IllegalStateException("disk");
            }
            return next;
          }

          @Override
          public void rewind() {
            rows.rewind();
          }

          @Override
          public void close() {}
        };
    ResultCursor cursor = new ResultCursor(COLUMNS, failingOnce, Long.MAX_VALUE, PAGES);
    assertThatThrownBy(() -> cursor.fetch(FetchFrom.CURRENT_POSITION, 9)).hasMessage("disk");
    assertThatThrownBy(() -> cursor.fetch(FetchFrom.CURRENT_POSITION, 9)).hasMessage("disk");
    assertThat(numbers(cursor.fetch(FetchFrom.START, 9))).containsExactly(0, 1, 2, 3, 4, 5);
  }
}
