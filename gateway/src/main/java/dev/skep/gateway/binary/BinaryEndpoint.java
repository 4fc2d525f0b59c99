package dev.skep.gateway.binary;

import static java.util.Objects.requireNonNull;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.rpc.RpcProcessor;
import dev.skep.session.operation.WorkQueue;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The listening socket. It is bound first, so that a port in use is found at once; clients that
 * come early wait in its backlog until {@link #serve} is called.
 */
public final class BinaryEndpoint implements AutoCloseable {
  private static final int MAX_NETWORK_THREADS = 4;

  private final boolean usesSasl;
  private final int maxMessageBytes;
  private final WorkQueue workers;
  private final EventLoopGroup network;
  private final Channel listener;
  private final InetSocketAddress address;
  private volatile @Nullable RpcProcessor processor;

  private BinaryEndpoint(Settings settings) {
    usesSasl = !settings.get(EndpointSettings.AUTHENTICATION).equals("nosasl");
    maxMessageBytes = settings.get(EndpointSettings.MAX_MESSAGE_BYTES);
    // Each connection has at most one request here, which bounds the queue.
    workers =
        new WorkQueue("rpc", settings.get(EndpointSettings.WORKER_THREADS), Integer.MAX_VALUE);
    network =
        new MultiThreadIoEventLoopGroup(
            Math.min(MAX_NETWORK_THREADS, Runtime.getRuntime().availableProcessors()),
            new DefaultThreadFactory("skep-network"),
            NioIoHandler.newFactory());
    InetSocketAddress wanted =
        new InetSocketAddress(
            settings.get(EndpointSettings.HOST), settings.get(EndpointSettings.PORT));
    ChannelFuture bound = bootstrap().bind(wanted).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw cannotListen(wanted, bound.cause());
    }
    listener = bound.channel();
    // The wanted host, since the socket reports 0.0.0.0 as its IPv6 form.
    address =
        new InetSocketAddress(
            wanted.getAddress(), ((InetSocketAddress) listener.localAddress()).getPort());
  }

  public static BinaryEndpoint bind(Settings settings) {
    return new BinaryEndpoint(settings);
  }

  public void serve(RpcProcessor rpcProcessor) {
    processor = rpcProcessor;
    listener.config().setAutoRead(true);
  }

  public String jdbcUrl() {
    return "jdbc:hive2://"
        + NetUtil.toSocketAddressString(address)
        + (usesSasl ? "" : "/default;auth=noSasl");
  }

  public void stopAccepting() {
    listener.close().awaitUninterruptibly();
  }

  @Override
  public void close() {
    network.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private ServerBootstrap bootstrap() {
    return new ServerBootstrap()
        .group(network)
        .channel(NioServerSocketChannel.class)
        .option(ChannelOption.AUTO_READ, false)
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.SO_KEEPALIVE, true)
        .childHandler(
            new ChannelInitializer<Channel>() {
              @Override
              protected void initChannel(Channel channel) {
                channel
                    .pipeline()
                    .addLast(
                        new Handshake(
                            usesSasl ? Handshake.Kind.SASL_PLAIN : Handshake.Kind.NO_SASL),
                        new MessageFramer(maxMessageBytes),
                        new RequestHandler(requireNonNull(processor), workers));
              }
            });
  }

  private static SkepException cannotListen(InetSocketAddress address, Throwable cause) {
    String problem = address.isUnresolved() ? "unknown host" : String.valueOf(cause.getMessage());
    return new SkepException(
        ErrorCode.REFUSED,
        "Cannot listen on %s:%d (%s); stop whatever uses that port, or choose another with --hiveconf %s=PORT or %s=HOST"
            .formatted(
                address.getHostString(),
                address.getPort(),
                problem,
                EndpointSettings.PORT.key(),
                EndpointSettings.HOST.key()),
        cause);
  }
}
