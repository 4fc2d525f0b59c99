package dev.skep.session.history;

import static java.util.Objects.requireNonNullElse;

import dev.skep.session.operation.QueryIds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The ended statements on disk, in a folder for each account. Nothing of them is kept in memory.
 * One thread may write while any others read.
 */
public final class HistoryFiles {
  /**
   * What a file or a folder costs beside its bytes, so that very many small ones are bounded too.
   */
  private static final int BLOCK = 4096;

  private static final double SHARE_LEFT_BY_TRIMMING = 0.9;

  private final Path directory;
  private final Retention retention;
  private long estimatedBytes;

  public HistoryFiles(Path directory, Retention retention) {
    this.directory = directory;
    this.retention = retention;
  }

  public void add(StatementRecord record) throws IOException {
    addSome(List.of(record));
  }

  /**
   * Adds the first few of one account's records with a single write, and returns how many. If it
   * fails, it has added none.
   */
  public int addSome(List<StatementRecord> records) throws IOException {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    int count = 0;
    do {
      lines.write(RecordLines.write(records.get(count++)));
    } while (count < records.size() && lines.size() < retention.fileBytes());
    AccountFolder folder = folderOf(records.get(0).statement());
    int overhead = Files.exists(folder.path()) ? 0 : 2 * BLOCK;
    folder.append(lines.toByteArray(), retention);
    estimatedBytes += lines.size() + overhead;
    return count;
  }

  /** Trims if what has been added may have passed the limit. */
  public void trimIfFull() throws IOException {
    if (estimatedBytes > retention.bytes()) {
      trim();
    }
  }

  /** Gives a statement that is already here another outcome, or else adds it. */
  public void revise(StatementRecord later) throws IOException {
    StatementRecord revised =
        find(later.statement().id()).map(earlier -> earlier.revisedBy(later)).orElse(later);
    folderOf(later.statement()).remove(later.statement());
    add(revised);
  }

  public Optional<StatementRecord> find(String queryId) {
    Instant start = QueryIds.timeOf(queryId).orElse(Instant.MAX);
    // A statement is most likely in one of the first files that were written after its start.
    List<HistoryFile> candidates =
        folders().stream()
            .flatMap(folder -> folder.files().stream())
            .filter(file -> !file.latestStart().isBefore(start))
            .sorted(Comparator.comparing(HistoryFile::modified))
            .toList();
    return candidates.stream()
        .flatMap(file -> file.find(queryId).stream())
        .findFirst()
        .filter(record -> isKept(record.statement()));
  }

  /**
   * Offers the ranking every statement that could be among its results, apart from the given ones.
   */
  public void offerTo(Ranking ranking, Set<String> otherThan) {
    for (AccountFolder folder : folders()) {
      List<HistoryFile> files = new ArrayList<>(folder.files());
      Collections.reverse(files);
      files.removeIf(file -> !ranking.wants(file.latestStart()));
      files.stream()
          .flatMap(file -> file.read(lines -> snapshots(lines).findFirst()).stream())
          .findFirst()
          .flatMap(first -> ranking.begin(first.account()))
          .ifPresent(own -> offerTo(own, files, otherThan));
    }
  }

  private void offerTo(Ranking.OfAccount ranking, List<HistoryFile> files, Set<String> otherThan) {
    for (HistoryFile file : files) {
      if (ranking.wants(file.latestStart())) {
        file.read(lines -> snapshots(lines).toList()).stream()
            .filter(statement -> isKept(statement) && !otherThan.contains(statement.id()))
            .forEach(ranking::offer);
      }
    }
    ranking.end();
  }

  private static Stream<StatementSnapshot> snapshots(Stream<String> lines) {
    return lines.flatMap(line -> RecordLines.snapshot(line).stream());
  }

  private boolean isKept(StatementSnapshot statement) {
    return requireNonNullElse(statement.times().ended(), Instant.MAX).isAfter(retention.oldest());
  }

  /** An account's files, oldest first, while the history is trimmed. */
  private record Share(AccountFolder folder, List<HistoryFile> files, long bytes) {
    static Share of(AccountFolder folder, List<HistoryFile> files) {
      return new Share(folder, files, BLOCK + files.stream().mapToLong(Share::cost).sum());
    }

    static long cost(HistoryFile file) {
      return file.bytes() + BLOCK;
    }
  }

  /**
   * Deletes the files that are too old. If the rest are too large, it deletes the oldest of the
   * account that has most, again and again, so a flood of statements displaces its own first.
   */
  public void trim() throws IOException {
    Queue<Share> shares =
        new PriorityQueue<>(
            Comparator.comparing(Share::bytes, Comparator.reverseOrder())
                .thenComparing(share -> share.files().get(0).modified()));
    Instant oldest = retention.oldest();
    for (AccountFolder folder : folders()) {
      List<HistoryFile> kept = new ArrayList<>();
      for (HistoryFile file : folder.files()) {
        if (file.modified().isBefore(oldest)) {
          Files.deleteIfExists(file.path());
        } else {
          kept.add(file);
        }
      }
      keep(Share.of(folder, kept), shares);
    }
    long total = shares.stream().mapToLong(Share::bytes).sum();
    double allowed =
        retention.bytes()
            * (Math.max(total, estimatedBytes) > retention.bytes() ? SHARE_LEFT_BY_TRIMMING : 1);
    while (total > allowed && !shares.isEmpty()) {
      Share largest = shares.remove();
      Files.deleteIfExists(largest.files().get(0).path());
      Share rest =
          Share.of(
              largest.folder(), List.copyOf(largest.files().subList(1, largest.files().size())));
      total -= largest.bytes() - (rest.files().isEmpty() ? 0 : rest.bytes());
      keep(rest, shares);
    }
    estimatedBytes = total;
  }

  private static void keep(Share share, Queue<Share> shares) throws IOException {
    if (!share.files().isEmpty()) {
      shares.add(share);
    } else if (HistoryFile.entriesOf(share.folder().path()).isEmpty()) {
      Files.deleteIfExists(share.folder().path());
    }
  }

  /** While the history is turned off, what it held before is neither shown nor deleted. */
  private List<AccountFolder> folders() {
    return retention.keepsAnything()
        ? HistoryFile.entriesOf(directory).stream().map(AccountFolder::new).toList()
        : List.of();
  }

  private AccountFolder folderOf(StatementSnapshot statement) {
    return new AccountFolder(directory.resolve(statement.account().folderName()));
  }
}
