package dev.skep.worker.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.TableParts;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  /** A type that is added here can be built in the gateway by any worker. */
  @Test
  void theGatewayDecodesOnlyTheseTypes() {
    Set<Class<?>> types = new HashSet<>();
    collect(Reply.class, types);
    assertThat(types.stream().map(type -> type.getNestHost().getSimpleName()).distinct())
        .containsExactlyInAnyOrder(
            ("boolean int long Long String byte[] List Map Reply Answer Notice RowChunk ErrorCode"
                    + " CatalogBrowser Column HiveType Delegation Secret PlanGraph StageProgress"
                    + " SessionChange Resource TableParts TemporaryFunction PreparedQuery Usage")
                .split(" "));
  }

  @Test
  void everyRequestIsMadeOfTypesThatCanBeSent() {
    Set<Class<?>> types = new HashSet<>();
    collect(Request.class, types);
    assertThat(types.stream().filter(type -> !type.getName().startsWith("dev.skep.")))
        .isSubsetOf(
            boolean.class, int.class, long.class, String.class, List.class, Set.class, Map.class);
  }

  private static void collect(Type type, Set<Class<?>> seen) {
    if (type instanceof ParameterizedType generic) {
      collect(generic.getRawType(), seen);
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> collect(argument, seen));
    } else if (type instanceof Class<?> raw && seen.add(raw)) {
      if (raw.isRecord()) {
        Stream.of(raw.getRecordComponents()).forEach(part -> collect(part.getGenericType(), seen));
      } else if (raw.getName().startsWith("dev.skep.") && !raw.isEnum()) {
        RecordCodec.cases(raw).forEach(option -> collect((Class<?>) option, seen));
      }
    }
  }

  @Test
  void valuesArriveAsTheyWereSent() throws IOException {
    for (Reply reply :
        List.of(
            new Reply.MayCommit(),
            new Reply.CancelOthers("nightly"),
            new Notice.Info("\u00e9 \0 half a pair: " + (char) 0xd83d),
            new Notice.Warning("x".repeat(5_000_000)),
            columnOf(HiveType.parse("map<char(3),struct<a:array<decimal(9,2)>,b:date>>")),
            new Answer.Finished(
                new RowChunk(List.of(), true, 0),
                null,
                List.of(
                    new SessionChange.SetTemporaryFunction("f", null),
                    new SessionChange.CreateTemporaryTable(
                        "d.t", new TableParts("id", Map.of("key", "value")))),
                false))) {
      assertThat(decode(encode(reply))).isEqualTo(reply);
    }
  }

  @Test
  void serialisedObjectsAreRefused() throws IOException {
    for (Object object : List.of((Runnable & Serializable) () -> {}, new Error("thrown"))) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(object);
      }
      assertRefused(bytes.toByteArray(), "unknown case");
    }
  }

  @Test
  void aRecordsOwnChecksRun() throws IOException {
    byte[] bytes = encode(columnOf(new HiveType.CharOf(3)));
    // The length is followed only by the mark of the absent comment.
    ByteBuffer.wrap(bytes).putInt(bytes.length - 1 - Integer.BYTES, 999);
    assertRefused(bytes, "Char length 999");
  }

  @Test
  void depthIsLimited() throws Exception {
    FutureTask<Void> check =
        new FutureTask<>(
            () -> {
              checkDepth();
              return null;
            });
    // The server's threads have larger stacks than a test's.
    Threads.named("deep").newThread(check).start();
    check.get();
  }

  private static void checkDepth() throws IOException {
    HiveType type = HiveType.Primitive.INT;
    // The answer and its column are two of the levels.
    for (int level = 2; level < RecordCodec.MAX_DEPTH; level++) {
      type = new HiveType.ArrayOf(type);
    }
    byte[] deepest = encode(columnOf(type));
    assertThat(encode(decode(deepest))).isEqualTo(deepest);

    Reply tooDeep = columnOf(new HiveType.ArrayOf(type));
    assertThatThrownBy(() -> encode(tooDeep)).hasMessageContaining("nested too deeply");
    int levelBytes = Short.BYTES + 1;
    int middle = deepest.length / 2;
    assertRefused(
        ByteBuffer.allocate(deepest.length + levelBytes)
            .put(deepest, 0, middle + levelBytes)
            .put(deepest, middle, deepest.length - middle)
            .array(),
        "nested too deeply");
  }

  @Test
  void sizeIsLimited() throws IOException {
    Reply text = new Notice.Info("");
    Reply list = new Answer.Names(List.of());
    assertRefused(withLength(text, RecordCodec.MAX_BYTES + 1), "too large");
    assertRefused(withLength(text, -1), "too large");
    assertRefused(withLength(list, RecordCodec.MAX_VALUES + 1), "too many values");
    assertRefused(withLength(list, -1), "too many values");
    assertThatThrownBy(() -> decode(withLength(text, RecordCodec.MAX_BYTES)))
        .isInstanceOf(EOFException.class);
  }

  @Test
  void aBatchCannotClaimMoreRowsThanItHas() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(1);
    out.writeUTF("TEXT");
    out.writeInt(0);
    out.writeInt(Integer.MAX_VALUE);
    assertThatThrownBy(new RowChunk(List.of(bytes.toByteArray()), true, 0)::batches)
        .isInstanceOf(SkepException.class)
        .hasMessageContaining("larger than its batch");
  }

  private static Reply columnOf(HiveType type) {
    return new Answer.Columns(List.of(new Column("c", type)));
  }

  /** Replaces the length with which an empty message ends. */
  private static byte[] withLength(Reply empty, int length) throws IOException {
    byte[] bytes = encode(empty);
    return ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, length).array();
  }

  private static void assertRefused(byte[] bytes, String reason) {
    assertThatThrownBy(() -> decode(bytes))
        .isInstanceOf(ProtocolException.class)
        .hasMessageContaining(reason);
  }

  private static byte[] encode(Reply reply) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RecordCodec.write(Reply.class, reply, new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static Reply decode(byte[] bytes) throws IOException {
    return RecordCodec.read(Reply.class, new DataInputStream(new ByteArrayInputStream(bytes)));
  }
}
