package dev.skep.gateway.rpc;

import dev.skep.session.operation.Delivery;
import io.netty.buffer.ByteBuf;

/** The bytes of a reply, and the delivery that their transport must begin and end. */
public record EncodedReply(ByteBuf bytes, Delivery delivery) {
  EncodedReply(ByteBuf bytes) {
    this(bytes, Delivery.UNCOUNTED);
  }
}
