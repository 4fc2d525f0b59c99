package dev.skep.gateway.rpc;

import io.netty.buffer.ByteBuf;

/**
 * The bytes of a reply.
 *
 * @param onSent must run once they have been written, or have failed to be
 */
public record EncodedReply(ByteBuf bytes, Runnable onSent) {
  EncodedReply(ByteBuf bytes) {
    this(bytes, () -> {});
  }
}
