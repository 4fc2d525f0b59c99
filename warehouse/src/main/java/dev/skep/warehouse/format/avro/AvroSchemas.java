package dev.skep.warehouse.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.files.WholeFiles;
import dev.skep.warehouse.format.record.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.avro.TypeInfoToSchema;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** The schema of an Avro table: given as text, given as a URL, or made from its columns. */
public final class AvroSchemas {
  static final String PROLEPTIC_KEY = "writer.proleptic";

  private static final String LITERAL = "avro.schema.literal";
  public static final String URL_KEY = "avro.schema.url";

  /** Hive's value for a schema or URL that is not to be used. */
  public static final String NOT_GIVEN = "none";

  private AvroSchemas() {}

  /** The layout with its schema as a literal, so that a statement fetches a URL only once. */
  public static Layout resolve(Layout layout, Configuration conf) {
    Map<String, String> properties = new HashMap<>(layout.properties());
    properties.put(
        LITERAL,
        given(layout, LITERAL)
            .or(() -> given(layout, URL_KEY).map(url -> fetch(url, conf)))
            .orElseGet(() -> fromColumns(layout).toString()));
    return new Layout(
        layout.table(), layout.format(), layout.columns(), properties, layout.settings());
  }

  /** The columns of a resolved layout. Avro has no TINYINT or SMALLINT, so those become INT. */
  public static List<Column> columns(Layout resolved) {
    try {
      return AvroTypes.columns(of(resolved));
    } catch (AvroRuntimeException | IllegalArgumentException e) {
      throw invalid(resolved, e);
    }
  }

  /** Old schemas break rules on names and defaults that Avro has since begun to enforce. */
  static Schema of(Layout resolved) {
    try {
      Schema schema =
          new Schema.Parser(NameValidator.NO_VALIDATION)
              .setValidateDefaults(false)
              .parse(resolved.property(LITERAL, ""));
      if (schema.getType() != Schema.Type.RECORD) {
        throw new AvroRuntimeException("it is not a record");
      }
      return schema;
    } catch (AvroRuntimeException e) {
      throw invalid(resolved, e);
    }
  }

  /**
   * The schema by which to read a file, with one field for each column. Spark's tables have none of
   * their own: Spark takes the file's, and finds each field by its name in any case.
   */
  static Schema forReading(Layout resolved, Schema stored) throws IOException {
    if (resolved.sparkSource().isEmpty()) {
      return ChangedSchemas.keepingStored(of(resolved), stored);
    }
    resolved.requireDefaultsStored(
        column -> find(stored, resolved.columns().get(column)).isPresent());
    return arranged(stored, new HiveType.StructOf(resolved.columns()));
  }

  /** The stored schema, with the fields of each record in the order of the type's. */
  private static Schema arranged(Schema stored, HiveType type) {
    if (stored.isUnion()) {
      return Schema.createUnion(
          stored.getTypes().stream().map(branch -> arranged(branch, type)).toList());
    } else if (stored.getType() == Schema.Type.ARRAY && type instanceof HiveType.ArrayOf array) {
      return Schema.createArray(arranged(stored.getElementType(), array.element()));
    } else if (stored.getType() == Schema.Type.MAP && type instanceof HiveType.MapOf map) {
      return Schema.createMap(arranged(stored.getValueType(), map.value()));
    } else if (stored.getType() == Schema.Type.RECORD && type instanceof HiveType.StructOf struct) {
      return Schema.createRecord(
          stored.getName(),
          null,
          stored.getNamespace(),
          false,
          struct.fields().stream().map(field -> arranged(stored, field)).toList());
    }
    return stored;
  }

  private static Schema.Field arranged(Schema record, Column column) {
    return find(record, column)
        .map(field -> new Schema.Field(field.name(), arranged(field.schema(), column.type())))
        .orElseGet(
            () ->
                new Schema.Field(
                    column.name(),
                    Schema.create(Schema.Type.NULL),
                    null,
                    Schema.Field.NULL_DEFAULT_VALUE));
  }

  private static Optional<Schema.Field> find(Schema record, Column column) {
    return record.getFields().stream()
        .filter(field -> field.name().equalsIgnoreCase(column.name()))
        .findFirst();
  }

  private static Optional<String> given(Layout layout, String key) {
    return Optional.ofNullable(layout.properties().get(key))
        .filter(value -> !value.equals(NOT_GIVEN));
  }

  private static String fetch(String url, Configuration conf) {
    try {
      Path path = new Path(url);
      try (InputStream input = path.getFileSystem(conf).open(path)) {
        return new String(WholeFiles.read(input, path), UTF_8).replaceFirst("^\uFEFF", "");
      }
    } catch (IOException | IllegalArgumentException e) {
      throw SkepException.couldNot("read the Avro schema " + url, e);
    }
  }

  private static Schema fromColumns(Layout layout) {
    List<Column> columns = layout.columns();
    try {
      return new TypeInfoToSchema()
          .convert(
              columns.stream().map(Column::name).toList(),
              columns.stream()
                  .map(column -> TypeInfoUtils.getTypeInfoFromTypeString(column.type().toString()))
                  .toList(),
              columns.stream().map(Column::comment).toList(),
              layout.properties().get("avro.schema.namespace"),
              layout.property("avro.schema.name", name(layout.table())),
              layout.properties().get("avro.schema.doc"));
    } catch (AvroRuntimeException | UnsupportedOperationException e) {
      throw invalid(layout, e);
    }
  }

  /** Hive allows names that start with a digit, and Avro does not. */
  private static String name(TableName table) {
    return table.toString().replaceAll("[^\\w.]", "_").replaceAll("(^|\\.)(?=\\d)", "$1_");
  }

  private static SkepException invalid(Layout layout, Exception cause) {
    return new SkepException(
        ErrorCode.INVALID_STATEMENT,
        "Table %s has no valid Avro schema: %s".formatted(layout.table(), cause.getMessage()),
        cause);
  }
}
