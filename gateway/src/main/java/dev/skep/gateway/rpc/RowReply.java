package dev.skep.gateway.rpc;

import dev.skep.api.result.ColumnValues;
import dev.skep.session.operation.Page;
import org.apache.hive.service.rpc.thrift.TBoolValue;
import org.apache.hive.service.rpc.thrift.TByteValue;
import org.apache.hive.service.rpc.thrift.TColumnValue;
import org.apache.hive.service.rpc.thrift.TDoubleValue;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TI16Value;
import org.apache.hive.service.rpc.thrift.TI32Value;
import org.apache.hive.service.rpc.thrift.TI64Value;
import org.apache.hive.service.rpc.thrift.TRow;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TStringValue;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/** A {@link TFetchResultsResp} of rows, for clients older than protocol V6. */
record RowReply(Page page) implements PageReply {
  @Override
  public void writeValues(TProtocol out) throws TException {
    PageReply.begin(out, TType.LIST, TRowSet._Fields.ROWS);
    out.writeListBegin(new TList(TType.STRUCT, page.rowCount()));
    for (int row = 0; row < page.rowCount(); row++) {
      row(row).write(out);
    }
  }

  private TRow row(int row) {
    return new TRow(page.columns().stream().map(column -> value(column, row)).toList());
  }

  private static TColumnValue value(ColumnValues column, int row) {
    boolean isNull = column.isNull(row);
    return switch (column.encoding()) {
      case BOOLEAN ->
          TColumnValue.boolVal(holding(new TBoolValue(), isNull ? null : column.getBoolean(row)));
      case BYTE ->
          TColumnValue.byteVal(
              holding(new TByteValue(), isNull ? null : (byte) column.getLong(row)));
      case SHORT ->
          TColumnValue.i16Val(
              holding(new TI16Value(), isNull ? null : (short) column.getLong(row)));
      case INT ->
          TColumnValue.i32Val(holding(new TI32Value(), isNull ? null : (int) column.getLong(row)));
      case LONG ->
          TColumnValue.i64Val(holding(new TI64Value(), isNull ? null : column.getLong(row)));
      case DOUBLE ->
          TColumnValue.doubleVal(
              holding(new TDoubleValue(), isNull ? null : column.getDouble(row)));
      case TEXT, BINARY ->
          TColumnValue.stringVal(holding(new TStringValue(), isNull ? null : column.getText(row)));
    };
  }

  /** Sets the struct's only field. A struct without it means NULL. */
  private static <T extends TBase<T, F>, F extends TFieldIdEnum> T holding(
      T struct, @Nullable Object value) {
    struct.setFieldValue(struct.fieldForId(1), value);
    return struct;
  }
}
