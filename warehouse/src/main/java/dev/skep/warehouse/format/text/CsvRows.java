package dev.skep.warehouse.format.text;

import com.opencsv.CSVParser;
import com.opencsv.CSVParserBuilder;
import com.opencsv.CSVWriter;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.container.RowFormat;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.Values;
import dev.skep.warehouse.format.record.Vectors;
import java.io.StringWriter;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** OpenCSVSerde. Every column is a string, and a quoted value cannot span lines. */
public record CsvRows(Layout layout) implements RowFormat {
  @Override
  public Parser parser(int[] columns, Configuration conf) {
    TextEncoding encoding = new TextEncoding(layout);
    // The reader doubles quotes by itself, and cannot also have the quote as its escape.
    char escape = escape() == '"' ? '\\' : escape();
    CSVParser csv =
        new CSVParserBuilder()
            .withSeparator(separator())
            .withQuoteChar(quote())
            .withEscapeChar(escape)
            .withErrorLocale(Locale.US)
            .build();
    return (source, vectors) -> {
      String line = encoding.decode(source.bytes());
      String[] fields = line.isEmpty() ? new String[0] : csv.parseLine(line);
      for (int wanted = 0; wanted < columns.length; wanted++) {
        if (columns[wanted] < fields.length) {
          Vectors.appendText(vectors[wanted], HiveType.Primitive.STRING, fields[columns[wanted]]);
        } else {
          vectors[wanted].appendNull();
        }
      }
    };
  }

  @Override
  public Printer printer(Configuration conf) {
    TextEncoding encoding = new TextEncoding(layout);
    boolean quoteAll = Boolean.parseBoolean(layout.property("applyQuotesToAll", "true"));
    StringWriter line = new StringWriter();
    CSVWriter csv = new CSVWriter(line, separator(), quote(), escape(), "");
    return row -> {
      @Nullable String[] fields = new String[layout.columns().size()];
      for (int column = 0; column < fields.length; column++) {
        fields[column] =
            row.isNullAt(column) ? null : Values.text(row, column, layout.type(column));
      }
      line.getBuffer().setLength(0);
      csv.writeNext(fields, quoteAll);
      return encoding.fromUtf8(new Text(line.toString()));
    };
  }

  private char separator() {
    return character("separatorChar", ",");
  }

  private char quote() {
    return character("quoteChar", "\"");
  }

  private char escape() {
    return character("escapeChar", "\"");
  }

  private char character(String key, String otherwise) {
    String text = layout.property(key, otherwise);
    if (text.isEmpty()) {
      throw layout.badProperty(key, "a character");
    }
    return text.charAt(0);
  }
}
