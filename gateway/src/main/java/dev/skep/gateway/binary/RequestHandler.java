package dev.skep.gateway.binary;

import static java.util.Objects.requireNonNull;

import dev.skep.gateway.rpc.Caller;
import dev.skep.gateway.rpc.RpcProcessor;
import dev.skep.session.operation.WorkQueue;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a connection's requests to the workers, one at a time. The next starts only when the last
 * reply has left, so a client that does not read holds one reply and no more. All state here
 * belongs to the event loop.
 */
final class RequestHandler extends SimpleChannelInboundHandler<byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(RequestHandler.class);

  private final RpcProcessor processor;
  private final WorkQueue workers;
  private final Queue<byte[]> waiting = new ArrayDeque<>(1);
  private @Nullable Caller caller;
  private boolean busy;

  RequestHandler(RpcProcessor processor, WorkQueue workers) {
    this.processor = processor;
    this.workers = workers;
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof Caller established) {
      caller = established;
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, byte[] request) {
    waiting.add(request);
    advance(context);
  }

  private void advance(ChannelHandlerContext context) {
    if (!busy && !waiting.isEmpty()) {
      busy = true;
      byte[] request = waiting.remove();
      Caller sender = requireNonNull(caller);
      workers.offer(sender.requester(), () -> process(context, request, sender));
    }
    // Reading goes on during a request, since that is how a dropped connection is noticed.
    context.channel().config().setAutoRead(waiting.isEmpty());
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void process(ChannelHandlerContext context, byte[] request, Caller sender) {
    processor
        .process(request, sender)
        .whenComplete(
            (reply, failure) -> {
              if (failure != null) {
                exceptionCaught(context, failure);
              } else {
                Runnable onSent = reply.delivery().begin(context::close);
                context
                    .writeAndFlush(reply.bytes())
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE)
                    .addListener(
                        written -> {
                          onSent.run();
                          busy = !written.isSuccess();
                          advance(context);
                        });
              }
            });
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    waiting.clear();
    Caller gone = caller;
    if (gone != null) {
      workers.offer(gone.requester(), gone::disconnect);
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof IOException || cause instanceof DecoderException) {
      LOG.info("Lost {}: {}", context.channel().remoteAddress(), cause.toString());
    } else {
      LOG.warn("Closing the connection of {}", context.channel().remoteAddress(), cause);
    }
    context.close();
  }
}
