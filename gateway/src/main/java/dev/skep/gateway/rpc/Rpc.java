package dev.skep.gateway.rpc;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/**
 * One call of the service.
 *
 * @param newRequest makes the empty struct that a request is read into
 * @param errorReply makes the call's own reply around an error status; null if it has no status
 */
record Rpc<Q extends TBase<?, ?>>(
    Supplier<Q> newRequest,
    BiFunction<Q, Caller, CompletableFuture<Reply>> handler,
    @Nullable Function<TStatus, TBase<?, ?>> errorReply) {

  /** A call that is answered on the thread that takes it. */
  static <Q extends TBase<?, ?>> Rpc<Q> immediate(
      Supplier<Q> newRequest,
      BiFunction<Q, Caller, TBase<?, ?>> handler,
      @Nullable Function<TStatus, TBase<?, ?>> errorReply) {
    return new Rpc<>(
        newRequest,
        (request, caller) ->
            CompletableFuture.completedFuture(handler.apply(request, caller)::write),
        errorReply);
  }

  /** Reads the arguments and starts the call. Only unreadable arguments throw. */
  CompletableFuture<Reply> call(TProtocol in, Caller caller) throws TException {
    Q request = newRequest.get();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      if (field.id == 1 && field.type == TType.STRUCT) {
        request.read(in);
        return CompletableFuture.completedFuture(request)
            .thenCompose(ready -> handler.apply(ready, caller));
      }
      TProtocolUtil.skip(in, field.type);
    }
    throw new TProtocolException("The call has no request");
  }
}
