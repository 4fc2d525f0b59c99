package dev.skep.warehouse.format.text;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CheckedText;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.container.RowFormat;
import dev.skep.warehouse.format.record.Kind;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** RegexSerDe. Each group is a column, and a line that does not match is a row of NULLs. */
public final class RegexRows implements RowFormat {
  private static final long serialVersionUID = 1;
  private static final String REGEX = "input.regex";

  private final Layout layout;
  private final Pattern pattern;

  public RegexRows(Layout layout) {
    this.layout = layout;
    String regex = layout.properties().get(REGEX);
    if (regex == null) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "This table does not have serde property \"input.regex\"!");
    }
    try {
      pattern =
          Pattern.compile(
              regex,
              Pattern.DOTALL
                  | (layout.flag("input.regex.case.insensitive") ? Pattern.CASE_INSENSITIVE : 0));
    } catch (PatternSyntaxException e) {
      throw layout.badProperty(REGEX, "a regular expression");
    }
    for (Column column : layout.columns()) {
      if (!Kind.children(column.type()).isEmpty()) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT,
            "RegexSerDe doesn't allow column %s with type %s"
                .formatted(column.name(), column.type()));
      }
    }
  }

  @Override
  public Parser parser(int[] columns, Configuration conf) throws IOException {
    TextEncoding encoding = new TextEncoding(layout);
    TimeText times = new TimeText();
    Matcher matcher = pattern.matcher("");
    if (matcher.groupCount() != layout.columns().size()) {
      throw new IOException("Number of matching groups doesn't match the number of columns");
    }
    List<Kind> kinds =
        Arrays.stream(columns).mapToObj(column -> Kind.of(layout.type(column))).toList();
    return (source, vectors) -> {
      matcher.reset(new CheckedText(encoding.decode(source.bytes())));
      boolean matches = CheckedText.matching(pattern, matcher::matches);
      for (int wanted = 0; wanted < columns.length; wanted++) {
        Kind kind = kinds.get(wanted);
        String group = matches ? matcher.group(columns[wanted] + 1) : null;
        if (matches && kind == Kind.BOOLEAN) {
          vectors[wanted].appendBoolean(Boolean.parseBoolean(group));
        } else if (group == null) {
          Vectors.appendNull(vectors[wanted]);
        } else {
          append(group, kind, layout.type(columns[wanted]), times, vectors[wanted]);
        }
      }
    };
  }

  private static void append(
      String text, Kind kind, HiveType type, TimeText times, WritableColumnVector vector) {
    try {
      switch (kind) {
        case TINYINT, SMALLINT, INT, BIGINT ->
            Vectors.appendIntegral(vector, kind, Long.parseLong(text));
        case FLOAT -> vector.appendFloat(Float.parseFloat(text));
        case DOUBLE -> vector.appendDouble(Double.parseDouble(text));
        case DECIMAL ->
            Vectors.appendDecimal(vector, (HiveType.DecimalOf) type, HiveDecimal.create(text));
        case DATE -> TimeText.date(text, vector);
        case TIMESTAMP -> times.timestamp(text, vector);
        case STRING, CHAR, VARCHAR, BINARY -> Vectors.appendText(vector, type, text);
        default -> Vectors.appendNull(vector);
      }
    } catch (NumberFormatException e) {
      Vectors.appendNull(vector);
    }
  }

  @Override
  public Printer printer(Configuration conf) {
    throw SkepException.notSupported("writing with RegexSerDe, which can only read");
  }
}
