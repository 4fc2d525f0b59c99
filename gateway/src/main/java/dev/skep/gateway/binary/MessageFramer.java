package dev.skep.gateway.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.memory.BufferPool;
import dev.skep.gateway.rpc.RequestBuffers;
import dev.skep.gateway.rpc.RpcProcessor;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into Thrift messages, as byte arrays. A message carries no length, so its structure
 * is walked, without decoding a value. The walk resumes where the bytes ran out, and a declared
 * size is checked before its bytes are awaited.
 */
public final class MessageFramer extends ByteToMessageDecoder {
  private static final int MAX_DEPTH = 64;
  private static final int VERSION = 0x8001;

  private static final int MAX_NAME_BYTES = 256;

  /** A number of values that remain to be skipped. The two types alternate, as in a map. */
  private static final class Run {
    private final byte evenType;
    private final byte oddType;
    private long count;

    Run(byte evenType, byte oddType, long count) {
      this.evenType = evenType;
      this.oddType = oddType;
      this.count = count;
    }

    byte nextType() {
      return count % 2 == 0 ? evenType : oddType;
    }
  }

  private final int maxBytes;
  private final Deque<Run> runs = new ArrayDeque<>();
  private final BufferPool.Lease room = RequestBuffers.lease();
  private @Nullable TMessage header;

  /** How much of the message has been walked. It runs ahead of the bytes inside a long string. */
  private long length;

  MessageFramer(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /**
   * Validates a complete message, and returns what is wrong with it, if anything. Thrift's own
   * reader would trust the lengths and the nesting that the message declares.
   */
  public static Optional<String> faultIn(byte[] message, int maxBytes) {
    try {
      return new MessageFramer(maxBytes).walk(Unpooled.wrappedBuffer(message))
          ? Optional.empty()
          : Optional.of("The Thrift message is cut short");
    } catch (CorruptedFrameException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The header at the start of the bytes, once all of it is there. Nothing is consumed. */
  static Optional<TMessage> headerOf(ByteBuf in) {
    int start = in.readerIndex();
    if (in.readableBytes() < 2 * Integer.BYTES) {
      return Optional.empty();
    }
    int nameLength = in.getInt(start + Integer.BYTES);
    if (in.getUnsignedShort(start) != VERSION || nameLength < 0 || nameLength > MAX_NAME_BYTES) {
      throw new CorruptedFrameException("Not a message of Thrift's binary protocol");
    }
    int name = start + 2 * Integer.BYTES;
    if (in.writerIndex() < name + nameLength + Integer.BYTES) {
      return Optional.empty();
    }
    return Optional.of(
        new TMessage(
            in.toString(name, nameLength, UTF_8),
            in.getByte(start + 3),
            in.getInt(name + nameLength)));
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    try {
      if (Refusal.wasSent(context.channel())) {
        in.skipBytes(in.readableBytes());
      } else if (walk(in)) {
        byte[] message = new byte[(int) length];
        in.readBytes(message);
        header = null;
        room.close();
        out.add(message);
      } else if (!room.tryResize(in.readableBytes())) {
        throw new CorruptedFrameException(RequestBuffers.NO_ROOM);
      }
    } catch (CorruptedFrameException e) {
      // The next message cannot be found, so the connection ends, with the reason if there is a
      // call to answer.

      in.skipBytes(in.readableBytes());
      room.close();
      ByteBuf reply =
          header == null
              ? Unpooled.EMPTY_BUFFER
              : RpcProcessor.protocolError(header, String.valueOf(e.getMessage()));
      Refusal.send(context.channel(), reply);
    }
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    room.close();
  }

  /** Returns true once the whole message is there. */
  private boolean walk(ByteBuf in) {
    if (header == null) {
      header = headerOf(in).orElse(null);
      if (header == null) {
        return false;
      }
      length = 3L * Integer.BYTES + in.getInt(in.readerIndex() + Integer.BYTES);
      push(TType.STRUCT, TType.STRUCT, 1);
    }
    while (!runs.isEmpty()) {
      Run run = runs.element();
      if (run.count == 0) {
        runs.pop();
      } else if (length + prefixBytes(run.nextType()) > in.readableBytes()) {
        return false;
      } else {
        step(run, in, in.readerIndex() + (int) length);
      }
    }
    return length <= in.readableBytes();
  }

  /** How many bytes must be read to know a value's extent; for a number, its width. */
  private static int prefixBytes(byte type) {
    return switch (type) {
      case TType.BOOL, TType.BYTE, TType.STRUCT -> 1;
      case TType.I16 -> 2;
      case TType.I32, TType.STRING -> 4;
      case TType.LIST, TType.SET -> 5;
      case TType.MAP -> 6;
      case TType.I64, TType.DOUBLE -> 8;
      default -> throw new CorruptedFrameException("Unknown Thrift type " + type);
    };
  }

  private void step(Run run, ByteBuf in, int at) {
    byte type = run.nextType();
    byte first = in.getByte(at);
    length += prefixBytes(type);
    if (type == TType.STRUCT && first != TType.STOP) {
      // A field's id and value. The struct stays next in its run until its STOP.
      length += Short.BYTES;
      push(first, first, 1);
    } else {
      run.count--;
      switch (type) {
        case TType.STRING -> length += in.getUnsignedInt(at);
        case TType.LIST, TType.SET -> push(first, first, in.getUnsignedInt(at + 1));
        case TType.MAP -> push(first, in.getByte(at + 1), 2 * in.getUnsignedInt(at + 2));
        default -> {}
      }
    }
    requireRoomFor(0);
  }

  private void push(byte evenType, byte oddType, long count) {
    if (runs.size() == MAX_DEPTH) {
      throw new CorruptedFrameException("The request is nested too deeply");
    }
    requireRoomFor(count);
    runs.push(new Run(evenType, oddType, count));
  }

  private void requireRoomFor(long moreBytes) {
    if (length + moreBytes > maxBytes) {
      throw new CorruptedFrameException(EndpointSettings.tooLarge(maxBytes));
    }
  }
}
