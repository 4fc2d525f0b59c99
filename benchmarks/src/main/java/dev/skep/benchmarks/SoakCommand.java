package dev.skep.benchmarks;

import com.google.common.io.MoreFiles;
import dev.skep.benchmarks.soak.Runaway;
import dev.skep.benchmarks.soak.Soak;
import dev.skep.benchmarks.soak.SoakPlan;
import dev.skep.benchmarks.soak.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "soak",
    description =
        "Starts a server of its own, and mixes 16 users' reads and writes with runaway statements, dropped sockets and killed workers. It fails if a write is lost, a well-behaved statement fails, or the server leaks. Needs Linux.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class SoakCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--minutes",
      paramLabel = "N",
      defaultValue = "60",
      description = "How long the load lasts (default: ${DEFAULT-VALUE}).")
  private double minutes;

  @Option(
      names = "--think-millis",
      paramLabel = "N",
      converter = Positive.class,
      defaultValue = "5000",
      description = "A user's mean pause between two activities (default: ${DEFAULT-VALUE}).")
  private int thinkMillis;

  @Option(
      names = "--seed",
      paramLabel = "N",
      defaultValue = "1",
      description = "Decides what each user does (default: ${DEFAULT-VALUE}).")
  private long seed;

  @Option(
      names = "--leave-out",
      paramLabel = "RUNAWAY",
      split = ",",
      description = "Runaways not to run, of ${COMPLETION-CANDIDATES}.")
  private List<Runaway> leftOut = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Duration length = Duration.ofSeconds(Math.round(minutes * 60));
    if (length.toSeconds() < 1) {
      throw new ParameterException(spec.commandLine(), "--minutes must be at least a second");
    }
    SoakPlan plan =
        new SoakPlan(
            length,
            Duration.ofMillis(thinkMillis),
            seed,
            Arrays.stream(Runaway.values()).filter(kind -> !leftOut.contains(kind)).toList());
    PrintWriter out = new PrintWriter(spec.commandLine().getOut(), true);
    PrintWriter progress = new PrintWriter(spec.commandLine().getErr(), true);
    Path directory = Files.createTempDirectory("skep-soak-");
    progress.println(
        "The server's files are in " + directory + ", and stay unless the soak passes");
    Verdict verdict = new Soak(plan, directory, out::println, progress::println).run();
    if (!verdict.passed()) {
      return SkepBench.ANSWERS_DIFFER;
    }
    MoreFiles.deleteRecursively(directory);
    return 0;
  }
}
