package dev.skep.gateway.http;

import dev.skep.api.memory.BufferPool;
import dev.skep.api.settings.Setting;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.binary.EndpointSettings;
import dev.skep.gateway.binary.MessageFramer;
import dev.skep.gateway.rpc.Caller;
import dev.skep.gateway.rpc.EncodedReply;
import dev.skep.gateway.rpc.RequestBuffers;
import dev.skep.gateway.rpc.RpcProcessor;
import dev.skep.session.operation.WorkQueue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.thread.Invocable;
import org.jspecify.annotations.Nullable;

/**
 * Answers each POST, whose body is one Thrift call. It stands behind a {@link LoginHandler}. A call
 * that waits for a statement holds no thread.
 */
public final class ThriftHandler extends Handler.Abstract {
  private static final Map<Setting<Boolean>, String> FORGERY_HEADERS =
      Map.of(HttpSettings.XSRF, "X-XSRF-HEADER", HttpSettings.CSRF, "X-CSRF-TOKEN");

  private final RpcProcessor processor;
  private final WorkQueue workers;
  private final String path;
  private final int maxMessageBytes;
  private final List<String> requiredHeaders;

  public ThriftHandler(RpcProcessor processor, WorkQueue workers, Settings server) {
    this.processor = processor;
    this.workers = workers;
    this.path = ("/" + server.get(HttpSettings.PATH) + "/").replace("//", "/");
    this.maxMessageBytes = server.get(EndpointSettings.MAX_MESSAGE_BYTES);
    this.requiredHeaders =
        FORGERY_HEADERS.entrySet().stream()
            .filter(header -> server.get(header.getKey()))
            .map(Map.Entry::getValue)
            .toList();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    if (!(Request.getPathInContext(request) + "/").startsWith(path)) {
      return false;
    }
    Optional<String> missing =
        requiredHeaders.stream()
            .filter(header -> !request.getHeaders().contains(header))
            .findFirst();
    if (!HttpMethod.POST.is(request.getMethod())) {
      response.getHeaders().put(HttpHeader.ALLOW, HttpMethod.POST.asString());
      PlainReply.send(
          HttpStatus.METHOD_NOT_ALLOWED_405, "Thrift calls are sent with POST", response, callback);
    } else if (missing.isPresent()) {
      PlainReply.send(
          HttpStatus.BAD_REQUEST_400,
          "The request lacks the header " + missing.get(),
          response,
          callback);
    } else if (request.getLength() > maxMessageBytes) {
      refuseAsTooLarge(response, callback);
    } else {
      read(request, response, callback);
    }
    return true;
  }

  private void read(Request request, Response response, Callback callback) {
    Caller caller =
        new Caller(
            LoginHandler.loginOf(request), LoginHandler.addressOf(request), proxyUserOf(request));
    // A call that waits for its statement must not be ended by the idle timeout.
    request.addIdleTimeoutListener(timeout -> false);
    BufferPool.Lease room = RequestBuffers.lease();
    Content.Source.asByteArrayAsync(
        counted(request, room),
        maxMessageBytes,
        Promise.Invocable.from(
            Invocable.InvocationType.NON_BLOCKING,
            body ->
                workers.offer(
                    caller.requester(),
                    () -> {
                      room.close();
                      process(body, caller, response, callback);
                    }),
            failure -> {
              room.close();
              if (Request.getContentBytesRead(request) > maxMessageBytes) {
                refuseAsTooLarge(response, callback);
              } else {
                callback.failed(failure);
              }
            }));
  }

  /** Returns the request with a body that fails once there is no room for what has arrived. */
  private static Request counted(Request request, BufferPool.Lease room) {
    return new Request.Wrapper(request) {
      @Override
      public Content.@Nullable Chunk read() {
        Content.Chunk chunk = super.read();
        if (chunk == null || room.tryResize(Request.getContentBytesRead(request))) {
          return chunk;
        }
        chunk.release();
        return Content.Chunk.from(
            new HttpException.RuntimeException(
                HttpStatus.SERVICE_UNAVAILABLE_503, RequestBuffers.NO_ROOM));
      }
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void process(byte[] body, Caller caller, Response response, Callback callback) {
    Optional<String> fault = MessageFramer.faultIn(body, maxMessageBytes);
    if (fault.isPresent()) {
      PlainReply.send(HttpStatus.BAD_REQUEST_400, fault.get(), response, callback);
      return;
    }
    processor
        .process(body, caller)
        .whenComplete(
            (reply, failure) -> {
              if (failure == null) {
                send(reply, response, callback);
              } else {
                callback.failed(failure);
              }
            });
  }

  private static void send(EncodedReply reply, Response response, Callback callback) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/x-thrift");
    Runnable onSent =
        reply
            .delivery()
            .begin(
                response.getRequest().getConnectionMetaData().getConnection().getEndPoint()::close);
    response.write(
        true,
        reply.bytes().nioBuffer(),
        Callback.from(
            () -> {
              reply.bytes().release();
              onSent.run();
            },
            callback));
  }

  private void refuseAsTooLarge(Response response, Callback callback) {
    PlainReply.send(
        HttpStatus.PAYLOAD_TOO_LARGE_413,
        EndpointSettings.tooLarge(maxMessageBytes),
        response,
        callback);
  }

  private static @Nullable String proxyUserOf(Request request) {
    return Request.extractQueryParameters(request).stream()
        .filter(field -> field.getName().equalsIgnoreCase("doAs"))
        .map(field -> field.getValue())
        .filter(name -> !name.isBlank())
        .findFirst()
        .orElse(null);
  }
}
