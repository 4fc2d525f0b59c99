package dev.skep.gateway.binary;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Drops the lengths that SASL puts before each frame. A frame need not hold exactly one message, so
 * the bytes flow on as a stream, and nothing is gathered here.
 */
final class SaslFrameStripper extends ByteToMessageDecoder {
  private long leftInFrame;

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (leftInFrame > 0) {
      int count = (int) Math.min(leftInFrame, in.readableBytes());
      leftInFrame -= count;
      out.add(in.readRetainedSlice(count));
    } else if (in.readableBytes() >= Integer.BYTES) {
      leftInFrame = in.readUnsignedInt();
    }
  }
}
