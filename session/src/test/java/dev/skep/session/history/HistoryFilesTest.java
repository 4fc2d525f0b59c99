package dev.skep.session.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.Usage;
import dev.skep.session.history.StatementSearch.Direction;
import dev.skep.session.history.StatementSearch.Key;
import dev.skep.session.operation.OperationState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFilesTest {
  private static final Retention AMPLE = new Retention(Duration.ofDays(1), 1 << 24);
  private static final DateTimeFormatter ID =
      DateTimeFormatter.ofPattern("'skep_'yyyyMMddHHmmss'_'").withZone(ZoneOffset.UTC);

  @TempDir Path directory;
  private Instant clock = Instant.now().minusSeconds(600);

  private StatementRecord statement(String user, String text, OperationState state) {
    clock = clock.plusMillis(1);
    return new StatementRecord(
        new StatementSnapshot(
            ID.format(clock) + UUID.randomUUID(),
            new Account("", user),
            "session",
            "default",
            text,
            false,
            List.of("default.t"),
            state,
            false,
            null,
            new StatementSnapshot.Times(clock, clock, clock, state.isDone() ? clock : null),
            null,
            null,
            new StatementSnapshot.Route("server", "fetch", "fetch"),
            Usage.NONE,
            null),
        new StatementRecord.Details(
            List.of(new StageProgress("Stage-1", 2, 1, 1, 0)),
            List.of("a\tline"),
            new PlanGraph(List.of()),
            Map.of(1L, 2L)));
  }

  private StatementRecord finished(String user, String text) {
    return statement(user, text, OperationState.FINISHED);
  }

  private static List<String> texts(
      HistoryFiles files, Key key, Direction direction, int offset, int limit) {
    Ranking ranking =
        new Ranking(
            new StatementSearch(
                account -> true,
                any -> true,
                Instant.MIN,
                key,
                direction,
                offset,
                limit,
                Integer.MAX_VALUE),
            List.of());
    files.offerTo(ranking, Set.of());
    return ranking.result(List.of()).ended().stream().map(StatementSnapshot::text).toList();
  }

  private static List<String> texts(HistoryFiles files) {
    return texts(files, Key.TIME, Direction.ASC, 0, 10_000);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void aRecordComesBackWholeFromAPrivateFile() throws IOException {
    StatementRecord record = finished("../ana", "SELECT '\n\"é'");
    new HistoryFiles(directory, AMPLE).add(record);

    assertThat(new HistoryFiles(directory, AMPLE).find(record.statement().id())).contains(record);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files().get(0))))
        .isEqualTo("rw-------");
  }

  /** A change that fails this needs a new version, and a reader for the old one. */
  @Test
  void versionOneIsRead() {
    String line =
        """
        {"version":1,"statement":{"id":"q","account":{"tenant":"","user":"ana"},"sessionId":"s","database":"d",\
        "text":"SELECT x","redacted":false,"tables":["d.t"],"state":"FAILED","stopping":false,"percent":null,\
        "times":{"started":"2027-01-02T03:04:05Z","queued":null,"running":null,"ended":"2027-01-02T03:04:06Z"},\
        "error":{"code":1,"sqlState":"42000","message":"no"},"cancelledBy":null,\
        "route":{"placement":"server","engine":null,"mode":null},\
        "usage":{"rowsRead":1,"bytesRead":2,"rowsReturned":3,"cpuNanos":4,"peakMemoryBytes":5},"modifiedRows":null},\
        "details":{"stages":[{"name":"S","total":1,"completed":0,"running":0,"failed":1}],"log":["l"],\
        "plan":{"outputs":[{"title":"TableScan","kind":"SCAN","summary":"d.t","details":[],\
        "partitions":{"scan":7,"total":2,"planned":1},"inputs":[]}]},"partitionsRead":{"7":1}}}""";

    StatementRecord record = RecordLines.read(line).orElseThrow();

    assertThat(record.statement().usage()).isEqualTo(new Usage(1, 2, 3, 4, 5));
    assertThat(record.details().plan().outputs()).hasSize(1);
    assertThat(RecordLines.read(line.replace("\"version\":1", "\"version\":2"))).isEmpty();
  }

  @Test
  void aTornOrDamagedLineLosesOnlyItself() throws IOException {
    HistoryFiles history = new HistoryFiles(directory, AMPLE);
    history.add(finished("ana", "first"));
    Path file = files().get(0);
    String whole = Files.readString(file);
    Files.write(file, new byte[] {0, -1, -2, '\n'}, StandardOpenOption.APPEND);
    Files.writeString(
        file,
        whole.replace("\"account\"", "\"acc0unt\"") + whole.substring(0, 100),
        StandardOpenOption.APPEND);

    history.add(finished("ana", "second"));

    assertThat(texts(history)).containsExactly("first", "second");
  }

  @Test
  void aFloodDisplacesItsOwnStatementsAndTheSizeHolds() throws IOException {
    HistoryFiles history = new HistoryFiles(directory, new Retention(AMPLE.age(), 300_000));
    history.add(finished("ana", "precious"));
    for (int number = 0; number < 1500; number++) {
      history.add(finished("bob", "flood " + number));
      history.trimIfFull();
    }

    assertThat(texts(history))
        .startsWith("precious")
        .endsWith("flood 1499")
        .doesNotContain("flood 0");
    assertThat(files().stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(100_000L, 300_000L);
  }

  @Test
  void oldStatementsAreHiddenAndTheirFilesDeleted() throws IOException {
    HistoryFiles history =
        new HistoryFiles(directory, new Retention(Duration.ofMinutes(1), AMPLE.bytes()));
    StatementRecord old = finished("ana", "old");
    history.add(old);
    assertThat(texts(history)).isEmpty();
    assertThat(history.find(old.statement().id())).isEmpty();

    Files.setLastModifiedTime(files().get(0), FileTime.from(clock));
    history.trim();

    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aHistoryThatIsTurnedOffShowsNothingAndDeletesNothing() throws IOException {
    new HistoryFiles(directory, AMPLE).add(finished("ana", "earlier"));
    HistoryFiles off = new HistoryFiles(directory, new Retention(AMPLE.age(), 0));

    off.trim();

    assertThat(texts(off)).isEmpty();
    assertThat(texts(new HistoryFiles(directory, AMPLE))).containsExactly("earlier");
  }

  @Test
  void oneWriteTakesNoMoreThanFillsAFile() throws IOException {
    HistoryFiles history = new HistoryFiles(directory, AMPLE);
    List<StatementRecord> records =
        Stream.generate(() -> finished("ana", "x".repeat(100_000))).limit(5).toList();

    assertThat(history.addSome(records)).isEqualTo(3);
    assertThat(texts(history)).hasSize(3);
  }

  @Test
  void pagesFollowTheOrderAcrossAccounts() throws IOException {
    HistoryFiles history = new HistoryFiles(directory, AMPLE);
    for (String text : List.of("bob 1", "ana 2", "cy 3", "ana 4", "bob 5")) {
      history.add(finished(text.split(" ", -1)[0], text));
    }

    assertThat(texts(history, Key.TIME, Direction.DESC, 1, 2)).containsExactly("ana 4", "cy 3");
    assertThat(texts(history, Key.USER, Direction.ASC, 0, 3))
        .containsExactly("ana 4", "ana 2", "bob 5");
  }

  @Test
  void aStatementThatWasLeftRunningHasFailedUnlessItsEndWasWritten() throws IOException {
    HistoryFiles history = new HistoryFiles(directory.resolve("ended"), AMPLE);
    RunningFiles running = new RunningFiles(directory.resolve("running"));
    StatementRecord cutOff = statement("ana", "cut off", OperationState.RUNNING);
    StatementRecord ended = finished("ana", "ended");
    running.write(cutOff);
    running.write(ended);
    history.add(ended);

    running.recoverInto(history);

    assertThat(texts(history)).containsExactly("cut off", "ended");
    StatementRecord found = history.find(cutOff.statement().id()).orElseThrow();
    assertThat(found.statement().state()).isEqualTo(OperationState.FAILED);
    assertThat(found.details().stages().get(0).running()).isZero();
  }
}
