package dev.skep.gateway.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.gateway.rpc.Caller;
import dev.skep.gateway.rpc.RpcProcessor;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of a connection. It establishes the {@link Caller}, announces that as a user event, and
 * leaves the pipeline. A client that expects the other kind of server is told so in the protocol
 * that it speaks, where Hive would leave it hanging.
 */
final class Handshake extends ByteToMessageDecoder {
  enum Kind {
    SASL_PLAIN,
    NO_SASL
  }

  // A SASL message is one of these statuses, a length and a payload.
  private static final byte START = 1;
  private static final byte OK = 2;
  private static final byte BAD = 3;
  private static final byte COMPLETE = 5;
  private static final int HEADER_BYTES = 1 + Integer.BYTES;
  private static final int MAX_PAYLOAD_BYTES = 64 * 1024;
  private static final byte THRIFT_FIRST_BYTE = (byte) 0x80;

  private final Kind kind;
  private boolean started;
  private boolean refused;

  Handshake(Kind kind) {
    this.kind = kind;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    byte first = in.getByte(in.readerIndex());
    if (refused) {
      in.skipBytes(in.readableBytes());
    } else if (kind == Kind.NO_SASL && first == START) {
      refuse(context, saslMessage(BAD, "This server uses NOSASL; add ;auth=noSasl to the URL"));
    } else if (kind == Kind.NO_SASL) {
      establish(context, null);
    } else if (first == THRIFT_FIRST_BYTE && !started) {
      MessageFramer.headerOf(in)
          .ifPresent(
              call ->
                  refuse(
                      context,
                      RpcProcessor.protocolError(
                          call,
                          "This server uses SASL PLAIN; connect with auth NONE or PLAIN, not NOSASL")));
    } else if (in.readableBytes() >= HEADER_BYTES) {
      negotiate(context, in, first);
    }
  }

  private void negotiate(ChannelHandlerContext context, ByteBuf in, byte status) {
    int length = in.getInt(in.readerIndex() + 1);
    boolean expected = started ? status == OK || status == COMPLETE : status == START;
    if (!expected || length < 0 || length > MAX_PAYLOAD_BYTES) {
      refuse(context, saslMessage(BAD, "Expected a SASL handshake"));
    } else if (in.readableBytes() >= HEADER_BYTES + length) {
      String payload = in.skipBytes(HEADER_BYTES).readCharSequence(length, UTF_8).toString();
      if (started) {
        authenticate(context, payload);
      } else if (payload.equals("PLAIN")) {
        started = true;
      } else {
        refuse(context, saslMessage(BAD, "Unsupported mechanism type; this server offers PLAIN"));
      }
    }
  }

  /** PLAIN's message is an optional identity to act as, a user and a password (RFC 4616). */
  private void authenticate(ChannelHandlerContext context, String message) {
    String[] fields = message.split("\0", -1);
    if (fields.length != 3) {
      refuse(context, saslMessage(BAD, "Malformed PLAIN message"));
      return;
    }
    context
        .writeAndFlush(saslMessage(COMPLETE, ""))
        .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    context
        .pipeline()
        .addAfter(context.name(), null, new SaslFrameStripper())
        .addAfter(context.name(), null, new LengthFieldPrepender(Integer.BYTES));
    establish(context, fields[1]);
  }

  private void establish(ChannelHandlerContext context, @Nullable String user) {
    context.fireUserEventTriggered(
        new Caller(user, ((InetSocketAddress) context.channel().remoteAddress()).getHostString()));
    context.pipeline().remove(this);
  }

  private void refuse(ChannelHandlerContext context, ByteBuf reply) {
    refused = true;
    context.writeAndFlush(reply).addListener(ChannelFutureListener.CLOSE);
  }

  private static ByteBuf saslMessage(byte status, String payload) {
    byte[] bytes = payload.getBytes(UTF_8);
    return Unpooled.buffer().writeByte(status).writeInt(bytes.length).writeBytes(bytes);
  }
}
