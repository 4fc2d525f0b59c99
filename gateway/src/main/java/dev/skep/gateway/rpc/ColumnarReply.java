package dev.skep.gateway.rpc;

import static dev.skep.gateway.rpc.PageReply.begin;

import dev.skep.api.result.ColumnValues;
import dev.skep.api.result.Encoding;
import dev.skep.session.operation.Page;
import java.nio.ByteBuffer;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;

/**
 * A {@link TFetchResultsResp} of columns, written straight from their arrays. The generated classes
 * would box every number and decode and encode every string.
 */
record ColumnarReply(Page page) implements PageReply {
  private static final int VALUES_FIELD = 1;
  private static final int NULLS_FIELD = 2;

  @Override
  public void writeValues(TProtocol out) throws TException {
    begin(out, TType.LIST, TRowSet._Fields.ROWS);
    out.writeListBegin(new TList(TType.STRUCT, 0));
    begin(out, TType.LIST, TRowSet._Fields.COLUMNS);
    out.writeListBegin(new TList(TType.STRUCT, page.columns().size()));
    for (ColumnValues column : page.columns()) {
      writeColumn(out, column);
    }
  }

  private static void writeColumn(TProtocol out, ColumnValues column) throws TException {
    Encoding encoding = column.encoding();
    begin(out, TType.STRUCT, field(encoding));
    Reply.beginField(out, TType.LIST, VALUES_FIELD);
    out.writeListBegin(new TList(type(encoding), column.size()));
    ByteBuffer values = ByteBuffer.allocate(Math.toIntExact(column.sizeInBytes()));
    column.putValues(values);
    out.getTransport().write(values.array(), values.arrayOffset(), values.position());
    Reply.beginField(out, TType.STRING, NULLS_FIELD);
    out.writeBinary(ByteBuffer.wrap(column.nullBitmap()));
    out.writeFieldStop(); // TI32Column or its like
    out.writeFieldStop(); // TColumn
  }

  private static TColumn._Fields field(Encoding encoding) {
    return switch (encoding) {
      case BOOLEAN -> TColumn._Fields.BOOL_VAL;
      case BYTE -> TColumn._Fields.BYTE_VAL;
      case SHORT -> TColumn._Fields.I16_VAL;
      case INT -> TColumn._Fields.I32_VAL;
      case LONG -> TColumn._Fields.I64_VAL;
      case DOUBLE -> TColumn._Fields.DOUBLE_VAL;
      case TEXT -> TColumn._Fields.STRING_VAL;
      case BINARY -> TColumn._Fields.BINARY_VAL;
    };
  }

  private static byte type(Encoding encoding) {
    return switch (encoding) {
      case BOOLEAN -> TType.BOOL;
      case BYTE -> TType.BYTE;
      case SHORT -> TType.I16;
      case INT -> TType.I32;
      case LONG -> TType.I64;
      case DOUBLE -> TType.DOUBLE;
      case TEXT, BINARY -> TType.STRING;
    };
  }
}
