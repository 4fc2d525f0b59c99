package dev.skep.compiler.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Runs each step once the steps that it depends on have ended. It never interrupts a step, because
 * an interrupt would close the embedded metastore's files.
 */
public final class StepGraph {
  private final List<Step> waiting;
  private final Set<String> finished = new HashSet<>();

  public StepGraph(List<Step> steps) {
    this.waiting = new ArrayList<>(steps);
  }

  /**
   * Runs the steps, together if {@code hive.exec.parallel} allows, and returns or throws only when
   * none is running.
   *
   * @param stopOthers called at the first failure, to hurry the steps that still run
   */
  public void run(Execution execution, Runnable stopOthers) {
    Settings settings = execution.settings();
    int limit = settings.get(TaskSettings.PARALLEL) ? settings.get(TaskSettings.PARALLEL_JOBS) : 1;
    BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
    Throwable failure = null;
    int running = 0;
    while (true) {
      Step step = failure == null && running < limit ? nextReady() : null;
      if (step != null) {
        Runnable work = () -> ended.add(attempt(step));
        if (limit == 1) {
          work.run();
        } else {
          startThread(execution.queryId() + " " + step.name(), CurrentStatement.carriedInto(work));
        }
        running++;
      } else if (running == 0) {
        break;
      } else {
        Ended outcome = Uninterruptibles.takeUninterruptibly(ended);
        running--;
        finished.add(outcome.step());
        if (failure == null && outcome.failure() != null) {
          failure = outcome.failure();
          stopOthers.run();
        }
      }
    }
    if (failure != null) {
      throw ExceptionUtils.<RuntimeException>asRuntimeException(failure);
    }
    if (!waiting.isEmpty()) {
      throw new IllegalArgumentException(
          "These steps wait for each other or for an unknown step: "
              + waiting.stream().map(Step::name).toList());
    }
  }

  private record Ended(String step, @Nullable Throwable failure) {}

  private static Ended attempt(Step step) {
    try {
      step.work().run();
      return new Ended(step.name(), null);
    } catch (Throwable failure) {
      return new Ended(step.name(), failure);
    }
  }

  private static void startThread(String name, Runnable work) {
    String queryId = MDC.get(StatementRequest.LOG_KEY);
    new Thread(
            () -> {
              MDC.put(StatementRequest.LOG_KEY, queryId);
              work.run();
            },
            name)
        .start();
  }

  private @Nullable Step nextReady() {
    for (int index = 0; index < waiting.size(); index++) {
      if (finished.containsAll(waiting.get(index).after())) {
        return waiting.remove(index);
      }
    }
    return null;
  }
}
