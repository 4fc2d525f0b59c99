package dev.skep.jdbc;

import dev.skep.jdbc.error.SqlErrors;
import dev.skep.jdbc.result.ResultFields;
import dev.skep.jdbc.sql.SqlLiterals;
import dev.skep.jdbc.sql.SqlTemplate;
import dev.skep.jdbc.sql.TargetTypes;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.jspecify.annotations.Nullable;

/** A statement whose markers are filled with literals each time that it runs. */
final class SkepPreparedStatement extends TypedSetterStatement {
  private final SkepConnection connection;
  private final SqlTemplate template;
  private final Map<Integer, String> literals = new HashMap<>();

  SkepPreparedStatement(SkepConnection connection, SqlTemplate template) {
    super(connection);
    this.connection = connection;
    this.template = template;
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    set(index, SqlLiterals.of(value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    set(index, TargetTypes.literal(value, type, OptionalInt.empty()));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    set(index, TargetTypes.literal(value, type, OptionalInt.of(scale)));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, type.getVendorTypeNumber());
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, type.getVendorTypeNumber(), scale);
  }

  @Override
  public void clearParameters() {
    literals.clear();
  }

  @Override
  public boolean execute() throws SQLException {
    return executeText(template.fill(literals));
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    throw takesNoText();
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    execute();
    return requireResult();
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    execute();
    return countInsteadOfResult();
  }

  @Override
  public void addBatch() throws SQLException {
    addToBatch(template.fill(literals));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    throw takesNoText();
  }

  /** Before the statement has run, only Skep can describe it. A marker with no value is NULL. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet result = getResultSet();
    if (result != null) {
      return result.getMetaData();
    }
    Map<Integer, String> values = new HashMap<>(literals);
    for (int marker = 1; marker <= template.markers(); marker++) {
      values.putIfAbsent(marker, "NULL");
    }
    List<TColumnDesc> columns =
        connection.session().describe(template.fill(values), getQueryTimeout());
    return columns.isEmpty() ? null : ResultFields.of(columns);
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return new UntypedParameters(template.markers());
  }

  private void set(int index, String literal) throws SQLException {
    if (index < 1 || index > template.markers()) {
      throw SqlErrors.badIndex("parameter", index, template.markers());
    }
    literals.put(index, literal);
  }

  private static SQLException takesNoText() {
    return SqlErrors.misuse("A prepared statement runs only the text that it was prepared with");
  }
}
