package dev.skep.session.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.StringReader;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;

/**
 * The format of the history's files: one line of JSON for each statement, with its version, its
 * snapshot and its details, in that order. A search therefore parses only the start of each line.
 */
final class RecordLines {
  /** Bounds the memory that reading takes. A worker chooses the size of the plan that it sends. */
  static final int LONGEST = 1 << 20;

  private static final String START = "{\"version\":1,\"statement\":";
  private static final String DETAILS = ",\"details\":";
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .registerModule(
              new SimpleModule()
                  .addSerializer(Instant.class, ToStringSerializer.instance)
                  .addDeserializer(Instant.class, new InstantReader()));

  private RecordLines() {}

  private static final class InstantReader extends FromStringDeserializer<Instant> {
    private static final long serialVersionUID = 1;

    InstantReader() {
      super(Instant.class);
    }

    @Override
    protected Instant _deserialize(String text, DeserializationContext context) {
      return Instant.parse(text);
    }
  }

  /** Returns the line with its line break. Details that would make it too long are left out. */
  static byte[] write(StatementRecord record) throws IOException {
    String start = START + JSON.writeValueAsString(record.statement()) + DETAILS;
    String details = JSON.writeValueAsString(record.details());
    if (start.length() + details.length() > LONGEST) {
      details = JSON.writeValueAsString(StatementRecord.Details.NONE);
    }
    return (start + details + "}\n").getBytes(UTF_8);
  }

  static boolean isOf(String line, String queryId) {
    return line.startsWith("{\"id\":\"" + queryId + "\"", START.length());
  }

  /** Empty if the line is damaged, or has another version. */
  static Optional<StatementSnapshot> snapshot(String line) {
    return line.startsWith(START)
        ? parse(line, START.length(), StatementSnapshot.class)
        : Optional.empty();
  }

  /** A line that was torn after its snapshot still gives that. */
  static Optional<StatementRecord> read(String line) {
    return snapshot(line)
        .map(
            statement ->
                parse(line, 0, StatementRecord.class)
                    .orElseGet(() -> new StatementRecord(statement, StatementRecord.Details.NONE)));
  }

  private static <T> Optional<T> parse(String line, int from, Class<T> type) {
    try (StringReader text = new StringReader(line)) {
      return text.skip(from) == from
          ? Optional.ofNullable(JSON.readValue(text, type))
          : Optional.empty();
    } catch (IOException | DateTimeException damaged) {
      return Optional.empty();
    }
  }
}
