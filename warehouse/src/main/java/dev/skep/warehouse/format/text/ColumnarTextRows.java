package dev.skep.warehouse.format.text;

import dev.skep.warehouse.format.container.Bytes;
import dev.skep.warehouse.format.container.RowFormat;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.Vectors;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefWritable;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.catalyst.InternalRow;

/** ColumnarSerDe: the columns of an RCFile, each spelt as in delimited text. */
public record ColumnarTextRows(Layout layout) implements RowFormat {
  @Override
  public Parser parser(int[] columns, Configuration conf) {
    FieldParsers parsers = new FieldParsers(layout, new Delimiters(layout));
    List<FieldParser> fields =
        Arrays.stream(columns).mapToObj(column -> parsers.of(layout.type(column), 1)).toList();
    return (source, vectors) -> {
      BytesRefArrayWritable record = (BytesRefArrayWritable) source.writable();
      for (int wanted = 0; wanted < columns.length; wanted++) {
        if (columns[wanted] < record.size()) {
          BytesRefWritable field = record.get(columns[wanted]);
          parsers.parse(
              fields.get(wanted),
              field.getData(),
              field.getStart(),
              field.getStart() + field.getLength(),
              vectors[wanted]);
        } else {
          Vectors.appendNull(vectors[wanted]);
        }
      }
    };
  }

  @Override
  public Printer printer(Configuration conf) {
    FieldPrinters printers = new FieldPrinters(layout, new Delimiters(layout));
    List<FieldPrinters.FieldPrinter> fields =
        layout.columns().stream().map(column -> printers.of(column.type(), 1)).toList();
    BytesRefArrayWritable record = new BytesRefArrayWritable(fields.size());
    Bytes field = new Bytes();
    return new Printer() {
      @Override
      public Writable print(InternalRow row) {
        for (int column = 0; column < fields.size(); column++) {
          fields.get(column).print(row, column);
          printers.take(field);
          record.set(
              column,
              new BytesRefWritable(Arrays.copyOfRange(field.array(), field.start(), field.end())));
        }
        return record;
      }

      @Override
      public Class<? extends Writable> recordClass() {
        return BytesRefArrayWritable.class;
      }
    };
  }
}
