package dev.skep.api.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowBatchTest {
  private static final List<Column> SCHEMA =
      Stream.of("boolean", "bigint", "double", "string", "binary")
          .map(type -> new Column(type, HiveType.parse(type)))
          .toList();
  private static final List<List<?>> ROWS =
      List.of(
          List.of(true, Long.MIN_VALUE, Double.MIN_VALUE, "żółw 🐢", new byte[] {0, -1}),
          Arrays.asList(null, null, null, null, null),
          List.of(false, 0L, -0.0, "", new byte[0]));

  @Test
  void keepsNullApartFromZeroAndEmpty() {
    assertThat(values(RowBatch.of(SCHEMA, ROWS))).usingRecursiveComparison().isEqualTo(ROWS);
  }

  @Test
  void survivesAScratchFile() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RowBatch.of(SCHEMA, ROWS).writeTo(new DataOutputStream(bytes));
    RowBatch read =
        RowBatch.decode(Arrays.copyOfRange(bytes.toByteArray(), Long.BYTES, bytes.size()));
    assertThat(values(read)).usingRecursiveComparison().isEqualTo(ROWS);
  }

  @Test
  void appendsRanges() {
    RowBatch source = RowBatch.of(SCHEMA, ROWS);
    RowBatch batch = RowBatch.empty(SCHEMA);
    batch.appendRows(source, 1, 3);
    batch.appendRows(source, 0, 1);
    assertThat(values(batch))
        .usingRecursiveComparison()
        .isEqualTo(List.of(ROWS.get(1), ROWS.get(2), ROWS.get(0)));
  }

  @Test
  void nullBitmapIsLowBitFirstAndCoversEveryRow() {
    ColumnValues column = new ColumnValues(Encoding.INT);
    column.appendLong(1);
    column.appendNull();
    IntStream.range(0, 15).forEach(column::appendLong);
    assertThat(column.nullBitmap()).containsExactly(0b10, 0, 0);
  }

  private static List<List<Object>> values(RowBatch batch) {
    return IntStream.range(0, batch.rowCount())
        .mapToObj(row -> batch.columns().stream().map(column -> value(column, row)).toList())
        .toList();
  }

  private static Object value(ColumnValues column, int row) {
    if (column.isNull(row)) {
      return null;
    }
    return switch (column.encoding()) {
      case BOOLEAN -> column.getBoolean(row);
      case DOUBLE -> column.getDouble(row);
      case TEXT -> column.getText(row);
      case BINARY -> {
        ByteBuffer view = column.getBytes(row);
        yield Arrays.copyOfRange(view.array(), view.position(), view.limit());
      }
      default -> column.getLong(row);
    };
  }
}
