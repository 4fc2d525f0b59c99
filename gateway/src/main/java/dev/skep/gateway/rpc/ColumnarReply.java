package dev.skep.gateway.rpc;

import dev.skep.api.result.ColumnValues;
import dev.skep.session.operation.Page;
import java.nio.ByteBuffer;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;

/**
 * A {@link TFetchResultsResp} of columns, written straight from their arrays. The generated classes
 * would box every number and decode and encode every string.
 */
record ColumnarReply(Page page) implements Reply {
  private static final int VALUES_FIELD = 1;
  private static final int NULLS_FIELD = 2;

  @Override
  public void write(TProtocol out) throws TException {
    Reply status = Statuses.success()::write;
    status.writeAsField(out, TFetchResultsResp._Fields.STATUS.getThriftFieldId());
    begin(out, TType.BOOL, TFetchResultsResp._Fields.HAS_MORE_ROWS);
    out.writeBool(page.hasMore());

    begin(out, TType.STRUCT, TFetchResultsResp._Fields.RESULTS);
    begin(out, TType.I64, TRowSet._Fields.START_ROW_OFFSET);
    out.writeI64(page.firstRow());
    begin(out, TType.LIST, TRowSet._Fields.ROWS);
    out.writeListBegin(new TList(TType.STRUCT, 0));
    begin(out, TType.LIST, TRowSet._Fields.COLUMNS);
    out.writeListBegin(new TList(TType.STRUCT, page.columns().size()));
    for (ColumnValues column : page.columns()) {
      writeColumn(out, column);
    }
    out.writeFieldStop(); // TRowSet
    out.writeFieldStop(); // TFetchResultsResp
  }

  private static void writeColumn(TProtocol out, ColumnValues column) throws TException {
    switch (column.encoding()) {
      case BOOLEAN ->
          writeValues(
              out,
              column,
              TColumn._Fields.BOOL_VAL,
              TType.BOOL,
              row -> out.writeBool(column.getBoolean(row)));
      case BYTE ->
          writeValues(
              out,
              column,
              TColumn._Fields.BYTE_VAL,
              TType.BYTE,
              row -> out.writeByte((byte) column.getLong(row)));
      case SHORT ->
          writeValues(
              out,
              column,
              TColumn._Fields.I16_VAL,
              TType.I16,
              row -> out.writeI16((short) column.getLong(row)));
      case INT ->
          writeValues(
              out,
              column,
              TColumn._Fields.I32_VAL,
              TType.I32,
              row -> out.writeI32((int) column.getLong(row)));
      case LONG ->
          writeValues(
              out,
              column,
              TColumn._Fields.I64_VAL,
              TType.I64,
              row -> out.writeI64(column.getLong(row)));
      case DOUBLE ->
          writeValues(
              out,
              column,
              TColumn._Fields.DOUBLE_VAL,
              TType.DOUBLE,
              row -> out.writeDouble(column.getDouble(row)));
      case TEXT ->
          writeValues(
              out,
              column,
              TColumn._Fields.STRING_VAL,
              TType.STRING,
              row -> out.writeBinary(column.getBytes(row)));
      case BINARY ->
          writeValues(
              out,
              column,
              TColumn._Fields.BINARY_VAL,
              TType.STRING,
              row -> out.writeBinary(column.getBytes(row)));
    }
  }

  private static void writeValues(
      TProtocol out, ColumnValues column, TColumn._Fields kind, byte type, ValueWriter values)
      throws TException {
    begin(out, TType.STRUCT, kind);
    Reply.beginField(out, TType.LIST, VALUES_FIELD);
    out.writeListBegin(new TList(type, column.size()));
    for (int row = 0; row < column.size(); row++) {
      values.write(row);
    }
    Reply.beginField(out, TType.STRING, NULLS_FIELD);
    out.writeBinary(ByteBuffer.wrap(column.nullBitmap()));
    out.writeFieldStop(); // TI32Column or its like
    out.writeFieldStop(); // TColumn
  }

  private static void begin(TProtocol out, byte type, TFieldIdEnum field) throws TException {
    Reply.beginField(out, type, field.getThriftFieldId());
  }

  private interface ValueWriter {
    void write(int row) throws TException;
  }
}
