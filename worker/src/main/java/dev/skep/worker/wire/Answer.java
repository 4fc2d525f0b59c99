package dev.skep.worker.wire;

import dev.skep.api.backend.CatalogBrowser.ForeignKeyColumn;
import dev.skep.api.backend.CatalogBrowser.FunctionDescription;
import dev.skep.api.backend.CatalogBrowser.KeyColumn;
import dev.skep.api.backend.CatalogBrowser.TableDescription;
import dev.skep.api.backend.Delegation;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.result.RowSource;
import dev.skep.api.state.SessionChange;
import dev.skep.api.type.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a {@link Call} returned. */
sealed interface Answer extends Reply {
  /** The call has no result. */
  record Done() implements Answer {}

  /** Yes or no. */
  record Decision(boolean yes) implements Answer {}

  /** The columns of a prepared statement's result. */
  record Columns(List<Column> columns) implements Answer {}

  /** Settings for another worker. */
  record SettingValues(Map<String, String> values) implements Answer {}

  /** Credentials for another worker. */
  record Tokens(Delegation delegation) implements Answer {}

  /** The names of databases or of tables. */
  record Names(List<String> names) implements Answer {}

  /** Tables and views. */
  record Tables(List<TableDescription> tables) implements Answer {}

  /** Built-in and user-defined functions. */
  record Functions(List<FunctionDescription> functions) implements Answer {}

  /** The columns of a primary key. */
  record PrimaryKey(List<KeyColumn> columns) implements Answer {}

  /** The columns of foreign keys. */
  record ForeignKeys(List<ForeignKeyColumn> columns) implements Answer {}

  /** A statement's result. A small one is whole in {@code firstRows}. */
  record Finished(
      RowChunk firstRows,
      @Nullable Long modifiedRows,
      List<SessionChange> changes,
      boolean scanGoesOn)
      implements Answer {
    static Finished of(StatementResult result) {
      OptionalLong modified = result.modifiedRows();
      return new Finished(
          RowChunk.first(result.rows()),
          modified.isPresent() ? modified.getAsLong() : null,
          result.changes(),
          result.scan().isPresent());
    }

    StatementResult withRows(RowSource rows) {
      return new StatementResult(
          rows,
          modifiedRows == null ? OptionalLong.empty() : OptionalLong.of(modifiedRows),
          changes,
          Optional.empty());
    }
  }

  /** More of a result's rows. */
  record Rows(RowChunk chunk) implements Answer {}
}
