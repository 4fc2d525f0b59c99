package dev.skep.gateway.rpc;

import dev.skep.session.operation.Delivery;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;

/** Writes one Thrift struct, through a generated class's {@code write} or by hand. */
@FunctionalInterface
interface Reply {
  void write(TProtocol out) throws TException;

  /** About how many bytes it writes, if they can be many. */
  default long sizeInBytes() {
    return 0;
  }

  /** Is called once it has been written to a buffer. */
  default Delivery encoded() {
    return Delivery.UNCOUNTED;
  }

  /** Writes a field of the enclosing struct whose value is this struct. */
  default void writeAsField(TProtocol out, int id) throws TException {
    beginField(out, TType.STRUCT, id);
    write(out);
  }

  /**
   * The binary protocol has no field names, and marks neither a field's end nor a struct's start.
   */
  static void beginField(TProtocol out, byte type, int id) throws TException {
    out.writeFieldBegin(new TField("", type, (short) id));
  }
}
