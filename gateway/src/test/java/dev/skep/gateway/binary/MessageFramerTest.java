package dev.skep.gateway.binary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.skep.api.memory.BufferPool;
import dev.skep.gateway.rpc.RequestBuffers;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TColumnValue;
import org.apache.hive.service.rpc.thrift.TDoubleValue;
import org.apache.hive.service.rpc.thrift.TI16Column;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TRow;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TMemoryBuffer;
import org.junit.jupiter.api.Test;

class MessageFramerTest {
  private final EmbeddedChannel channel = new EmbeddedChannel(new MessageFramer(1024));

  private static byte[] call(TBase<?, ?> arguments) throws TException {
    TMemoryBuffer buffer = new TMemoryBuffer(64);
    TProtocol out = new TBinaryProtocol(buffer);
    out.writeMessageBegin(new TMessage("Call", TMessageType.CALL, 7));
    arguments.write(out);
    return Arrays.copyOf(buffer.getArray(), buffer.length());
  }

  private static byte[] sample() throws TException {
    TOpenSessionReq open = new TOpenSessionReq();
    open.setConfiguration(Map.of("a", "", "key", "value"));
    return call(new TCLIService.OpenSession_args(open));
  }

  @Test
  void findsMessagesHoweverTheStreamIsCut() throws TException {
    TRowSet nested =
        new TRowSet(1, List.of(new TRow(List.of(TColumnValue.doubleVal(new TDoubleValue())))));
    nested.addToColumns(
        TColumn.i16Val(new TI16Column(List.of((short) 1, (short) 2), ByteBuffer.allocate(1))));
    List<byte[]> messages = List.of(sample(), call(nested), sample());
    Random random = new Random(3);
    for (int longestCut = 1; longestCut < 300; longestCut += 7) {
      ByteBuf stream = Unpooled.copiedBuffer(messages.toArray(byte[][]::new));
      while (stream.isReadable()) {
        channel.writeInbound(
            stream.readBytes(Math.min(stream.readableBytes(), 1 + random.nextInt(longestCut))));
      }
      messages.forEach(message -> assertThat(channel.<byte[]>readInbound()).isEqualTo(message));
      assertThat(channel.inboundMessages()).isEmpty();
    }
  }

  @Test
  void refusesALargeMessageBeforeItHasArrived() throws TException {
    TOpenSessionReq open = new TOpenSessionReq();
    open.setUsername("x".repeat(2000));
    channel.writeInbound(
        Unpooled.wrappedBuffer(call(new TCLIService.OpenSession_args(open)), 0, 100));
    assertThat(channel.<ByteBuf>readOutbound().toString(UTF_8))
        .contains("larger than hive.server2.thrift.max.message.size");
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void refusesOnlyLargeMessagesWhileOthersFillThePool() throws TException {
    TOpenSessionReq open = new TOpenSessionReq();
    open.setUsername("x".repeat(400_000));
    EmbeddedChannel generous = new EmbeddedChannel(new MessageFramer(1 << 20));
    try (BufferPool.Lease others = RequestBuffers.lease()) {
      others.resize(Long.MAX_VALUE);
      generous.writeInbound(Unpooled.wrappedBuffer(sample()));
      generous.writeInbound(
          Unpooled.wrappedBuffer(call(new TCLIService.OpenSession_args(open)), 0, 300_000));
    }
    assertThat(generous.<byte[]>readInbound()).isEqualTo(sample());
    assertThat(generous.<ByteBuf>readOutbound().toString(UTF_8)).contains(RequestBuffers.NO_ROOM);
  }

  @Test
  void damagedMessagesNeverThrow() throws TException {
    Random random = new Random(5);
    for (int trial = 0; trial < 2000; trial++) {
      byte[] message = sample();
      message[random.nextInt(message.length)] = (byte) random.nextInt();
      EmbeddedChannel fresh = new EmbeddedChannel(new MessageFramer(1024));
      assertThatCode(() -> fresh.writeInbound(Unpooled.wrappedBuffer(message)))
          .doesNotThrowAnyException();
      fresh.finishAndReleaseAll();
    }
  }
}
