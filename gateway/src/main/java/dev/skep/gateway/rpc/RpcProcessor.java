package dev.skep.gateway.rpc;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.BufferPool;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.session.SessionManager;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryInputTransport;

/**
 * Turns the bytes of one request into the bytes of its reply. It stands in for Thrift's generated
 * processor, whose calls each hold a thread until they are answered.
 */
public final class RpcProcessor {
  private static final int ENVELOPE_BYTES = 512;

  private final Map<String, Rpc<?>> methods;

  public RpcProcessor(SessionManager sessions, Settings server, Authenticator authenticator) {
    this.methods = CliService.methods(sessions, server, authenticator);
  }

  /** May block on files or the metastore, but never waits for a statement. */
  public CompletableFuture<EncodedReply> process(byte[] request, Caller caller) {
    BufferPool.Lease room = RequestBuffers.lease();
    return CompletableFuture.completedFuture(request)
        .thenCompose(bytes -> process(bytes, caller, room))
        .whenComplete((reply, failure) -> room.close());
  }

  private CompletableFuture<EncodedReply> process(
      byte[] request, Caller caller, BufferPool.Lease room) {
    TProtocol in;
    TMessage call;
    try {
      TConfiguration limits = TConfiguration.custom().setMaxMessageSize(request.length).build();
      in =
          new TBinaryProtocol(
              new TMemoryInputTransport(limits, request), request.length, request.length);
      call = in.readMessageBegin();
    } catch (TException e) {
      return CompletableFuture.failedFuture(e);
    }
    Rpc<?> method = methods.get(call.name);
    if (method == null) {
      return ready(
          exception(
              call,
              TApplicationException.UNKNOWN_METHOD,
              "Invalid method name: '" + call.name + "'"));
    } else if (!room.tryResize(request.length)) {
      return ready(
          error(call, method, new SkepException(ErrorCode.REFUSED, RequestBuffers.NO_ROOM)));
    }
    try {
      return method
          .call(in, caller)
          .handle(
              (reply, failure) ->
                  failure == null
                      ? new EncodedReply(result(call, reply), reply.encoded())
                      : new EncodedReply(error(call, method, failure)));
    } catch (TException e) {
      return ready(protocolError(call, String.valueOf(e.getMessage())));
    }
  }

  private static CompletableFuture<EncodedReply> ready(ByteBuf reply) {
    return CompletableFuture.completedFuture(new EncodedReply(reply));
  }

  /** The reply to a call that could not be read. */
  public static ByteBuf protocolError(TMessage call, String message) {
    return exception(call, TApplicationException.PROTOCOL_ERROR, message);
  }

  /** Returns the reply to a request in which not even the call's name could be read. */
  public static ByteBuf protocolError(String message) {
    return protocolError(new TMessage("", TMessageType.CALL, 0), message);
  }

  private static ByteBuf error(TMessage call, Rpc<?> method, Throwable failure) {
    TStatus status = Statuses.error(failure);
    Function<TStatus, TBase<?, ?>> errorReply = method.errorReply();
    return errorReply == null
        ? exception(call, TApplicationException.INTERNAL_ERROR, status.getErrorMessage())
        : result(call, errorReply.apply(status)::write);
  }

  private static ByteBuf result(TMessage call, Reply reply) {
    return encode(
        call,
        TMessageType.REPLY,
        reply.sizeInBytes(),
        out -> {
          reply.writeAsField(out, 0);
          out.writeFieldStop();
        });
  }

  private static ByteBuf exception(TMessage call, int type, String message) {
    return encode(call, TMessageType.EXCEPTION, 0, new TApplicationException(type, message)::write);
  }

  private static ByteBuf encode(TMessage call, byte type, long bodyBytes, Reply body) {
    ByteBuf buffer = Unpooled.buffer(Math.toIntExact(ENVELOPE_BYTES + bodyBytes));
    try {
      TProtocol out = new TBinaryProtocol(new TIOStreamTransport(new ByteBufOutputStream(buffer)));
      out.writeMessageBegin(new TMessage(call.name, type, call.seqid));
      body.write(out);
    } catch (TException e) {
      throw new IllegalStateException("Could not encode the reply to " + call.name, e);
    }
    return buffer;
  }
}
