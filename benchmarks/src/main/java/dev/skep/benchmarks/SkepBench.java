package dev.skep.benchmarks;

import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.tpc.Scale;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point of {@code bin/skep-bench}. */
@Command(
    name = "skep-bench",
    description =
        "Times the same queries on HiveServer2-compatible servers, through Hive's JDBC driver, and compares their answers.",
    subcommands = {
      InteractiveCommand.class,
      TpcdsCommand.class,
      TpchCommand.class,
      WritesCommand.class,
      MetastoreCommand.class,
      StartupCommand.class,
      ReportCommand.class,
      GrowthCommand.class,
      DriversCommand.class,
      PartitionsCommand.class,
      TextScanCommand.class,
      TuningCommand.class,
      HooksCommand.class,
      WorkersCommand.class,
      SoakCommand.class,
      DifferentialCommand.class
    },
    scope = ScopeType.INHERIT,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:All answers that could be compared agree.",
      "1:Some answers differ, or a soak has failed.",
      "2:Bad usage, a failed set-up, or no query completed."
    })
public final class SkepBench {
  static final int ANSWERS_DIFFER = 1;
  private static final int FAILED = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private SkepBench() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** The command, for callers that want its output and status without ending the JVM. */
  public static CommandLine commandLine() {
    return new CommandLine(new SkepBench())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Scale.class, converter(text -> new Scale(Double.parseDouble(text))))
        .setParameterExceptionHandler(
            (e, arguments) -> {
              CommandLine command = e.getCommandLine();
              command
                  .getErr()
                  .printf(
                      "%s%nSee '%s --help'.%n",
                      e.getMessage(), command.getCommandSpec().qualifiedName());
              return FAILED;
            })
        .setExecutionExceptionHandler(SkepBench::fail);
  }

  private static <T> ITypeConverter<T> converter(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static int fail(Exception e, CommandLine command, ParseResult parsed) {
    if (e instanceof BenchmarkException || e instanceof StatementFailure) {
      command.getErr().println(e.getMessage());
    } else {
      e.printStackTrace(command.getErr());
    }
    return FAILED;
  }
}
