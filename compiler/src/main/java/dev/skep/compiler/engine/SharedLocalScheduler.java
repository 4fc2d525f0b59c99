package dev.skep.compiler.engine;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.interop.Scala;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.Pool;
import org.apache.spark.scheduler.TaskDescription;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.TaskSetManager;
import org.apache.spark.scheduler.WorkerOffer;
import org.apache.spark.util.SystemClock;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.collection.mutable.ArrayBuffer;

/**
 * The scheduler of a local Spark, which gives each statement task slots of its own. With Spark's
 * one set of slots, a statement would wait for others' tasks to end, which may take for ever. The
 * tasks that have been started then take turns at the cores.
 */
final class SharedLocalScheduler extends TaskSchedulerImpl {
  /** Paused tasks keep their memory, so from this many for each slot on, statements get fewer. */
  static final int CROWD = 4;

  private static final Duration SHORT = Duration.ofSeconds(10);

  private final int slots;
  private final Pool pool;

  /**
   * @param slots how many tasks one statement may run at once
   */
  SharedLocalScheduler(SparkContext context, int slots) {
    super(context, 1, true, new SystemClock());
    this.slots = slots;
    this.pool =
        new Pool("", schedulingMode(), 0, 0) {
          @Override
          public ArrayBuffer<TaskSetManager> getSortedTaskSetQueue() {
            return ArrayBuffer.from(Scala.seq(withRoom(Scala.list(super.getSortedTaskSetQueue()))));
          }
        };
  }

  /** Spark's lines go to Spark's logger, which is quieter than Skep's. */
  @Override
  public String logName() {
    return TaskSchedulerImpl.class.getName();
  }

  @Override
  public Pool rootPool() {
    return pool;
  }

  /** Offers one slot at a time, until no statement that has room wants one. */
  @Override
  public synchronized Seq<Seq<TaskDescription>> resourceOffers(
      IndexedSeq<WorkerOffer> offers, boolean allFree) {
    WorkerOffer all = offers.head();
    IndexedSeq<WorkerOffer> oneSlot =
        Scala.seqOf(
                all.copy(
                    all.executorId(),
                    all.host(),
                    CPUS_PER_TASK(),
                    all.address(),
                    all.resources(),
                    all.resourceProfileId()))
            .toIndexedSeq();
    List<TaskDescription> launched = new ArrayList<>();
    boolean taken;
    do {
      taken = launched.addAll(Scala.list(super.resourceOffers(oneSlot, allFree).head()));
    } while (taken);
    return Scala.seqOf(Scala.seq(launched));
  }

  /** Spark leaves cancelled stages out, so tasks that do not stop take up no room. */
  private List<TaskSetManager> withRoom(List<TaskSetManager> stages) {
    Map<Optional<CurrentStatement>, Integer> running = new HashMap<>();
    stages.forEach(stage -> running.merge(statementOf(stage), stage.runningTasks(), Integer::sum));
    int total = stages.stream().mapToInt(TaskSetManager::runningTasks).sum();
    return stages.stream()
        .filter(
            stage -> {
              Optional<CurrentStatement> statement = statementOf(stage);
              return running.getOrDefault(statement, 0) < room(statement, total);
            })
        .toList();
  }

  private int room(Optional<CurrentStatement> statement, int runningTasks) {
    if (runningTasks < CROWD * slots) {
      return slots;
    }
    boolean isShort =
        statement.map(CurrentStatement::timeAtCores).orElse(Duration.ZERO).compareTo(SHORT) < 0;
    return isShort ? (slots + 1) / 2 : 1;
  }

  private static Optional<CurrentStatement> statementOf(TaskSetManager stage) {
    return Optional.ofNullable(stage.taskSet().properties())
        .flatMap(properties -> TaskStatements.named(properties::getProperty));
  }
}
