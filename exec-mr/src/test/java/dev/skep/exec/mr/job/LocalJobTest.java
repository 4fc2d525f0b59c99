package dev.skep.exec.mr.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalJobTest extends JobFixture {
  private static final ScriptedJob.MapWork ENDLESS_OUTPUT =
      task -> {
        for (long row = 0; ; row++) {
          task.write(new LongWritable(row % 1000), new LongWritable(row));
        }
      };

  private static ScriptedJob.MapWork countTo(int rows) {
    return task -> {
      for (int row = 0; row < rows; row++) {
        task.write(new LongWritable(row % 5), new LongWritable(1));
      }
    };
  }

  private static Map<Long, Long> sums(JobRunner runner, int maps, int rows, int reducers) {
    Map<Long, Long> sums = new ConcurrentHashMap<>();
    Counters counters =
        runner.run(
            ScriptedJob.of(
                runner,
                maps,
                countTo(rows),
                reducers,
                (key, values, task) ->
                    values.forEach(value -> sums.merge(key, value.get(), Long::sum))));
    assertThat(counters.findCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue())
        .isEqualTo((long) maps * rows);
    return sums;
  }

  @Test
  void shufflesAndLogsHivesLines() throws IOException {
    assertThat(sums(runner(), 3, 10, 2)).isEqualTo(Map.of(0L, 6L, 1L, 6L, 2L, 6L, 3L, 6L, 4L, 6L));
    assertThat(String.join("\n", monitor.lines()))
        .containsSubsequence(
            "Total jobs = 1",
            "Launching Job 1 out of 1",
            "Starting Job = job_local",
            "Tracking URL",
            "Stage-1: number of mappers: 3; number of reducers: 2",
            "Stage-1 map = 100%,  reduce = 100%",
            "Ended Job = job_local");
    assertThat(monitor.stages())
        .containsExactly(
            new StageProgress("Stage-1 Map", 3, 3, 0, 0),
            new StageProgress("Stage-1 Reduce", 2, 2, 0, 0));
    assertNothingLeft();
  }

  @ParameterizedTest
  @CsvSource({"1, 500000, false", "2, 500000, true", "120, 5, false"})
  void mergesSpillsAndManyOutputs(int maps, int rows, boolean compressed) throws IOException {
    assertThat(sums(runner("mapred.compress.map.output=" + compressed), maps, rows, 2).values())
        .hasSize(5)
        .containsOnly((long) maps * rows / 5);
    assertNothingLeft();
  }

  @Test
  void runsAJobWithNoInput() {
    assertThat(sums(runner(), 0, 0, 1)).isEmpty();
  }

  @Test
  void concurrentStatementsKeepTheirRowsApart() throws IOException {
    List<CompletableFuture<Map<Long, Long>>> results =
        IntStream.rangeClosed(1, 12)
            .mapToObj(
                size ->
                    CompletableFuture.supplyAsync(
                        () -> sums(runner(), 3, 5 * size, 2), work -> new Thread(work).start()))
            .toList();
    for (int index = 0; index < results.size(); index++) {
      assertThat(results.get(index).join().values()).hasSize(5).containsOnly(3L * (index + 1));
    }
    assertNothingLeft();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void runsAsManyTasksAtOnceAsThereAreSlots(int slots) {
    JobRunner runner =
        runner(
            "mapreduce.local.map.tasks.maximum=" + slots,
            "mapreduce.local.reduce.tasks.maximum=" + slots);
    Set<Thread> mappers = ConcurrentHashMap.newKeySet();
    Set<Thread> reducers = ConcurrentHashMap.newKeySet();
    runner.run(
        ScriptedJob.of(
            runner,
            6,
            task -> {
              mappers.add(Thread.currentThread());
              countTo(5).run(task);
            },
            5,
            (key, values, task) -> reducers.add(Thread.currentThread())));
    assertThat(mappers).hasSize(slots);
    assertThat(reducers).hasSize(slots);
  }

  @Test
  void hasASlotForEachCoreByDefault() {
    int cores = Runtime.getRuntime().availableProcessors();
    JobRunner runner = runner();
    CountDownLatch all = new CountDownLatch(cores);
    runner.run(
        ScriptedJob.mapOnly(
            runner,
            cores,
            task -> {
              all.countDown();
              assertThat(all.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            }));
  }

  @Test
  void aFailedTaskGivesItsCodeCauseAndJobAndStopsTheRest() throws IOException {
    JobRunner runner = runner("mapreduce.local.map.tasks.maximum=2");
    AtomicInteger started = new AtomicInteger();
    Job job =
        ScriptedJob.of(
            runner,
            20,
            task -> {
              if (started.incrementAndGet() == 2) {
                throw new SkepException(ErrorCode.TOO_MANY_PARTITIONS_PER_NODE, "too many");
              }
              ENDLESS_OUTPUT.run(task);
            },
            1,
            (key, values, task) -> {});
    assertThatThrownBy(() -> runner.run(job))
        .hasMessageMatching("too many \\(Stage-1, job_local\\d+_\\d+\\)")
        .isInstanceOfSatisfying(
            SkepException.class,
            e -> assertThat(e.code()).isEqualTo(ErrorCode.TOO_MANY_PARTITIONS_PER_NODE));
    assertThat(started).hasValue(2);
    assertNothingLeft();
  }

  @Test
  void manyJobsLeaveNoDescriptorsOrMetrics() throws IOException {
    Runnable jobs =
        () -> {
          JobRunner runner = runner();
          sums(runner, 2, 5, 2);
          Job failing =
              ScriptedJob.of(
                  runner,
                  3,
                  countTo(50),
                  1,
                  (key, values, task) -> {
                    throw new IOException("disk on fire");
                  });
          assertThatThrownBy(() -> runner.run(failing)).hasMessageContaining("disk on fire");
        };
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    jobs.run();
    long descriptors = system.getOpenFileDescriptorCount();
    int beans = ManagementFactory.getPlatformMBeanServer().getMBeanCount();
    for (int round = 0; round < 20; round++) {
      jobs.run();
    }
    assertThat(system.getOpenFileDescriptorCount()).isLessThan(descriptors + 10);
    assertThat(ManagementFactory.getPlatformMBeanServer().getMBeanCount()).isEqualTo(beans);
    assertNothingLeft();
  }

  static Stream<ScriptedJob.MapWork> endlessTasks() {
    return Stream.of(
        ENDLESS_OUTPUT,
        task -> new CountDownLatch(1).await(),
        task -> {
          while (true) {
            task.progress();
          }
        });
  }

  @ParameterizedTest
  @MethodSource("endlessTasks")
  void cancelEndsTheTasksBeforeTheStatement(ScriptedJob.MapWork endless) throws IOException {
    JobRunner runner = runner();
    AtomicInteger running = new AtomicInteger();
    Job job =
        ScriptedJob.of(
            runner,
            50,
            task -> {
              running.incrementAndGet();
              try {
                monitor.cancellation().cancel();
                endless.run(task);
              } finally {
                running.decrementAndGet();
              }
            },
            1,
            (key, values, task) -> {});
    assertThatThrownBy(() -> runner.run(job)).hasMessage("Query was cancelled");
    assertThat(running).hasValue(0);
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
    assertNothingLeft();
  }

  @Test
  void closeKillsARunningJob() throws IOException {
    JobRunner runner = runner();
    Job job = ScriptedJob.mapOnly(runner, 1, task -> new CountDownLatch(1).await());
    CompletableFuture<Counters> result = CompletableFuture.supplyAsync(() -> runner.run(job));
    await()
        .atMost(PATIENCE)
        .until(() -> monitor.stages().contains(new StageProgress("Stage-1 Map", 1, 0, 1, 0)));
    runner.close();
    assertNothingLeft();
    assertThatThrownBy(result::join).hasMessageContaining("stopped");
  }

  @Test
  void tasksSeeTheSessionsHadoopKeysButNoHiddenOnes() {
    JobRunner runner =
        runner(
            "hive.conf.hidden.list=mapreduce.secret",
            "mapreduce.secret.word=x",
            "mapreduce.open=y",
            "other=z",
            "mapreduce.job.tags=mine");
    runner.run(
        ScriptedJob.mapOnly(
            runner,
            1,
            task -> {
              assertThat(
                      Stream.of(
                              "mapreduce.secret.word",
                              "mapreduce.open",
                              "other",
                              "mapreduce.job.tags")
                          .map(task.getConfiguration()::get))
                  .containsExactly(null, "y", null, "mine,query_1");
              assertThat(new Configuration().get("io.serializations")).isNotEmpty();
            }));
  }

  @Test
  void tasksReadCachedFilesInPlace() throws IOException {
    org.apache.hadoop.fs.Path file =
        new org.apache.hadoop.fs.Path(
            Files.writeString(data.resolve("small side"), "rows").toUri());
    JobRunner runner = runner();
    Job job =
        ScriptedJob.mapOnly(
            runner,
            1,
            task -> {
              try (InputStream in = CacheFiles.open(task, file)) {
                assertThat(in).hasContent("rows");
              }
              assertThat(task.getCacheFiles()).hasSize(1);
              assertThat(Path.of(task.getCacheFiles()[0].getFragment())).doesNotExist();
            });
    CacheFiles.add(job, file);
    runner.run(job);
  }

  @Test
  void removesWhatAKilledServerLeft() throws IOException {
    Files.createDirectories(data.resolve("local-jobs/job_local999999999_0001/submission"));
    sums(runner(), 1, 5, 1);
    assertNothingLeft();
  }
}
