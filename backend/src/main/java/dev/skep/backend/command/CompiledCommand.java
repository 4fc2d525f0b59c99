package dev.skep.backend.command;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import dev.skep.api.type.Column;
import java.util.List;
import java.util.stream.Stream;

/** Gives a command the shape that the pipeline runs. */
public record CompiledCommand(Command command, CommandContext context)
    implements CompiledStatement {
  @Override
  public List<Column> columns() {
    return command instanceof Command.Report report
        ? report.labels().stream().map(Column::ofString).toList()
        : List.of();
  }

  @Override
  public StatementResult run() {
    context.cancellation().throwIfCancelled();
    if (command instanceof Command.Action action) {
      action.run();
      return StatementResult.changing(
          Stream.concat(context.catalog().changes().stream(), action.changes().stream()).toList());
    }
    List<List<String>> rows = ((Command.Report) command).rows();
    return StatementResult.of(RowSource.of(List.of(RowBatch.of(columns(), rows))));
  }

  @Override
  public void close() {}
}
