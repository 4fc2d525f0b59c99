package dev.skep.gateway.rpc;

import io.netty.buffer.ByteBuf;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.transport.TEndpointTransport;
import org.apache.thrift.transport.TTransportException;

/** Lets Thrift write to a growing buffer. */
final class BufferTransport extends TEndpointTransport {
  private final ByteBuf buffer;

  BufferTransport(ByteBuf buffer) throws TTransportException {
    super(TConfiguration.DEFAULT);
    this.buffer = buffer;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    buffer.writeBytes(bytes, offset, length);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws TTransportException {
    throw new TTransportException("This transport is for writing");
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
