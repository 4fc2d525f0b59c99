package dev.skep.sql.parser.clause;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.sql.lexer.TokenCursor;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads data types as they are written in statements. */
public final class TypeParser {
  private static final String CONTEXT = "column type";
  private static final Map<String, HiveType> PLAIN_TYPES =
      Map.ofEntries(
          Map.entry("BOOLEAN", Primitive.BOOLEAN),
          Map.entry("TINYINT", Primitive.TINYINT),
          Map.entry("SMALLINT", Primitive.SMALLINT),
          Map.entry("INT", Primitive.INT),
          Map.entry("INTEGER", Primitive.INT),
          Map.entry("BIGINT", Primitive.BIGINT),
          Map.entry("FLOAT", Primitive.FLOAT),
          Map.entry("REAL", Primitive.FLOAT),
          Map.entry("DOUBLE", Primitive.DOUBLE),
          Map.entry("STRING", Primitive.STRING),
          Map.entry("BINARY", Primitive.BINARY),
          Map.entry("DATE", Primitive.DATE),
          Map.entry("TIMESTAMP", Primitive.TIMESTAMP),
          Map.entry("TIMESTAMPLOCALTZ", Primitive.TIMESTAMP_LOCAL_ZONE));

  private final TokenCursor cursor;

  private TypeParser(TokenCursor cursor) {
    this.cursor = cursor;
  }

  /** Reads the type at the cursor. The names of struct fields keep their case. */
  public static HiveType parse(TokenCursor cursor) {
    try {
      return new TypeParser(cursor).type();
    } catch (IllegalArgumentException e) {
      throw new SkepException(ErrorCode.INVALID_STATEMENT, String.valueOf(e.getMessage()), e);
    }
  }

  /** Whether a type starts at the cursor. */
  public static boolean isAt(TokenCursor cursor) {
    return PLAIN_TYPES.containsKey(cursor.peek().text().toUpperCase(Locale.ROOT))
        || cursor.atAny(
            "ARRAY", "MAP", "STRUCT", "UNIONTYPE", "DECIMAL", "DEC", "NUMERIC", "CHAR", "VARCHAR");
  }

  private HiveType type() {
    if (cursor.accept("ARRAY", "<")) {
      return closed(new HiveType.ArrayOf(inner()));
    }
    if (cursor.accept("MAP", "<")) {
      HiveType key = primitive();
      cursor.expect(",");
      return closed(new HiveType.MapOf(key, inner()));
    }
    if (cursor.accept("STRUCT", "<")) {
      return closed(struct());
    }
    if (cursor.accept("UNIONTYPE", "<")) {
      return closed(new HiveType.UnionOf(cursor.list(this::inner)));
    }
    return primitive();
  }

  private HiveType inner() {
    return cursor.nested(HiveType.MAX_DEPTH, this::type);
  }

  private HiveType closed(HiveType type) {
    cursor.expect(">");
    return type;
  }

  private HiveType struct() {
    List<Column> fields = cursor.list(this::field);
    Set<String> names = new HashSet<>();
    for (Column field : fields) {
      if (!names.add(field.name())) {
        throw new SkepException(
            ErrorCode.REPEATED_FIELD,
            "Attribute \"" + field.name() + "\" specified more than once in structured type.");
      }
    }
    return new HiveType.StructOf(fields);
  }

  private Column field() {
    String name = cursor.name("column specification");
    cursor.expect(":");
    return new Column(name, inner(), cursor.accept("COMMENT") ? cursor.string() : null);
  }

  private HiveType primitive() {
    if (cursor.accept("DOUBLE", "PRECISION")) {
      return Primitive.DOUBLE;
    }
    if (cursor.accept("TIMESTAMP", "WITH", "LOCAL", "TIME", "ZONE")) {
      return Primitive.TIMESTAMP_LOCAL_ZONE;
    }
    if (cursor.acceptAny("DECIMAL", "DEC", "NUMERIC")) {
      return decimal();
    }
    if (cursor.accept("CHAR")) {
      return new HiveType.CharOf(length());
    }
    if (cursor.accept("VARCHAR")) {
      return new HiveType.VarcharOf(length());
    }
    if (cursor.at("DATETIME")) {
      throw new SkepException(
          ErrorCode.UNSUPPORTED_TYPE,
          "DATETIME type isn't supported yet. Please use DATE or TIMESTAMP instead");
    }
    HiveType type = PLAIN_TYPES.get(cursor.peek().text().toUpperCase(Locale.ROOT));
    if (type == null) {
      throw cursor.unexpected(CONTEXT);
    }
    cursor.next();
    return type;
  }

  private HiveType decimal() {
    if (!cursor.accept("(")) {
      return HiveType.DecimalOf.DEFAULT;
    }
    int precision = cursor.integer();
    int scale = cursor.accept(",") ? cursor.integer() : 0;
    cursor.expect(")");
    return new HiveType.DecimalOf(precision, scale);
  }

  private int length() {
    cursor.expect("(");
    int length = cursor.integer();
    cursor.expect(")");
    return length;
  }
}
