package dev.skep.worker.wire;

import dev.skep.api.backend.Containers;
import dev.skep.api.backend.Placement;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.state.SessionState;
import dev.skep.sql.parser.statement.ParsedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Work that the gateway asks of a worker. Only a call's components are sent.
 *
 * @param <A> what the worker answers
 */
sealed interface Call<A extends Answer> extends Request {
  /** Does the work. This runs only in the worker. */
  A runIn(GatewayConnection worker);

  /** Waits until the worker's backend has started. */
  record AwaitStart() implements Call<Answer.Done> {
    @Override
    public Answer.Done runIn(GatewayConnection worker) {
      worker.backend();
      return new Answer.Done();
    }
  }

  /** A request without its syntax tree. The worker parses the text for itself. */
  record StatementText(String queryId, String sql, SessionState session) {
    static StatementText of(StatementRequest request) {
      return new StatementText(request.queryId(), request.sql(), request.session());
    }

    StatementRequest request() {
      return ParsedStatement.request(queryId, sql, session);
    }
  }

  /** Compiles the connection's statement. */
  record Prepare(StatementText statement, @Nullable Placement placement)
      implements Call<Answer.Columns> {
    @Override
    public Answer.Columns runIn(GatewayConnection worker) {
      StatementRequest request = statement.request();
      return new Answer.Columns(
          worker.prepare(placement == null ? request : request.placed(placement)));
    }
  }

  /** Runs the statement that was prepared. */
  record Run() implements Call<Answer.Finished> {
    @Override
    public Answer.Finished runIn(GatewayConnection worker) {
      return worker.run();
    }
  }

  /**
   * Reads more of the result, or reads it again from its start, up to a batch that is too large.
   */
  record Fetch(boolean fromStart, long largestBytes) implements Call<Answer.Rows> {
    @Override
    public Answer.Rows runIn(GatewayConnection worker) {
      if (fromStart) {
        worker.rows().rewind();
      }
      return new Answer.Rows(RowChunk.later(worker.rows(), largestBytes));
    }
  }

  /** Removes what the worker keeps for a closed session. */
  record Release(SessionState session) implements Call<Answer.Done> {
    @Override
    public Answer.Done runIn(GatewayConnection worker) {
      worker.backend().release(session);
      return new Answer.Done();
    }
  }

  /** Asks whether a statement needs a Spark worker. */
  record NeedsWorker(StatementText statement) implements Call<Answer.Decision> {
    @Override
    public Answer.Decision runIn(GatewayConnection worker) {
      return new Answer.Decision(
          worker.backend().hosting().needsWorker(statement.request(), worker));
    }
  }

  /** Asks how another worker can reach this one's metastore. */
  record ShareMetastore() implements Call<Answer.SettingValues> {
    @Override
    public Answer.SettingValues runIn(GatewayConnection worker) {
      return new Answer.SettingValues(worker.backend().hosting().shareMetastore());
    }
  }

  /** Readies the cluster for the workers of impersonated users. */
  record AdmitUsers(Set<Containers> needed) implements Call<Answer.SettingValues> {
    @Override
    public Answer.SettingValues runIn(GatewayConnection worker) {
      return new Answer.SettingValues(worker.backend().hosting().admitUsers(needed));
    }
  }

  /** Asks for the tokens with which another worker acts as a user. */
  record Delegate(String user) implements Call<Answer.Tokens> {
    @Override
    public Answer.Tokens runIn(GatewayConnection worker) {
      return new Answer.Tokens(worker.backend().hosting().delegate(user));
    }
  }

  /** Lists the databases. */
  record ListDatabases(SessionState session) implements Call<Answer.Names> {
    @Override
    public Answer.Names runIn(GatewayConnection worker) {
      return new Answer.Names(worker.backend().browse(session).databases());
    }
  }

  /** Lists the names of a database's tables, and describes none of them. */
  record ListTables(SessionState session, String database) implements Call<Answer.Names> {
    @Override
    public Answer.Names runIn(GatewayConnection worker) {
      List<String> names = new ArrayList<>();
      worker
          .backend()
          .browse(session)
          .tables(
              database,
              name -> {
                names.add(name);
                return false;
              });
      return new Answer.Names(names);
    }
  }

  /** Describes the tables that have these names. */
  record DescribeTables(SessionState session, String database, Set<String> names)
      implements Call<Answer.Tables> {
    @Override
    public Answer.Tables runIn(GatewayConnection worker) {
      return new Answer.Tables(worker.backend().browse(session).tables(database, names::contains));
    }
  }

  /** Lists the functions. */
  record ListFunctions(SessionState session) implements Call<Answer.Functions> {
    @Override
    public Answer.Functions runIn(GatewayConnection worker) {
      return new Answer.Functions(worker.backend().browse(session).functions());
    }
  }

  /** Reads a table's primary key. */
  record GetPrimaryKey(SessionState session, String database, String table)
      implements Call<Answer.PrimaryKey> {
    @Override
    public Answer.PrimaryKey runIn(GatewayConnection worker) {
      return new Answer.PrimaryKey(worker.backend().browse(session).primaryKey(database, table));
    }
  }

  /** Reads the foreign keys between tables. */
  record GetForeignKeys(
      SessionState session,
      @Nullable String parentDatabase,
      @Nullable String parentTable,
      @Nullable String childDatabase,
      @Nullable String childTable)
      implements Call<Answer.ForeignKeys> {
    @Override
    public Answer.ForeignKeys runIn(GatewayConnection worker) {
      return new Answer.ForeignKeys(
          worker
              .backend()
              .browse(session)
              .foreignKeys(parentDatabase, parentTable, childDatabase, childTable));
    }
  }
}
