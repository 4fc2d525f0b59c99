package dev.skep.gateway.rpc;

import dev.skep.session.operation.Delivery;
import dev.skep.session.operation.Page;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;

/**
 * A {@link TFetchResultsResp} that is written straight from a page, with no copy of all its values.
 */
interface PageReply extends Reply {
  Page page();

  /** Writes the fields of the {@link TRowSet} that hold the values. */
  void writeValues(TProtocol out) throws TException;

  @Override
  default void write(TProtocol out) throws TException {
    Reply status = Statuses.success()::write;
    status.writeAsField(out, TFetchResultsResp._Fields.STATUS.getThriftFieldId());
    begin(out, TType.BOOL, TFetchResultsResp._Fields.HAS_MORE_ROWS);
    out.writeBool(page().hasMore());
    begin(out, TType.STRUCT, TFetchResultsResp._Fields.RESULTS);
    begin(out, TType.I64, TRowSet._Fields.START_ROW_OFFSET);
    out.writeI64(page().firstRow());
    writeValues(out);
    out.writeFieldStop(); // TRowSet
    out.writeFieldStop(); // TFetchResultsResp
  }

  @Override
  default long sizeInBytes() {
    return page().sizeInBytes();
  }

  @Override
  default Delivery encoded() {
    return page().encoded();
  }

  static void begin(TProtocol out, byte type, TFieldIdEnum field) throws TException {
    Reply.beginField(out, type, field.getThriftFieldId());
  }
}
