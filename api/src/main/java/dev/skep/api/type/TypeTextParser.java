package dev.skep.api.type;

import dev.skep.api.type.HiveType.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Reads types as the metastore spells them, which is looser than SQL: field names are not quoted.
 */
final class TypeTextParser {
  private static final String PUNCTUATION = "<>(),:";

  private final String text;
  private int position;

  TypeTextParser(String text) {
    this.text = text;
  }

  HiveType parseWhole() {
    HiveType type = type(0);
    if (!text.substring(position).isBlank()) {
      throw malformed();
    }
    return type;
  }

  private HiveType type(int depth) {
    if (depth > HiveType.MAX_DEPTH) {
      throw new IllegalArgumentException("Types may nest at most " + HiveType.MAX_DEPTH + " deep");
    }
    String name = word().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "decimal" -> decimal();
      case "char" -> new HiveType.CharOf(only(list('(', this::number, ')')));
      case "varchar" -> new HiveType.VarcharOf(only(list('(', this::number, ')')));
      case "array" -> new HiveType.ArrayOf(only(list('<', () -> type(depth + 1), '>')));
      case "map" -> map(list('<', () -> type(depth + 1), '>'));
      case "struct" -> new HiveType.StructOf(list('<', () -> field(depth + 1), '>'));
      case "uniontype" -> new HiveType.UnionOf(list('<', () -> type(depth + 1), '>'));
      default ->
          Arrays.stream(Primitive.values())
              .filter(type -> type.toString().equals(name))
              .findFirst()
              .orElseThrow(this::malformed);
    };
  }

  private HiveType decimal() {
    if (!isAt('(')) {
      return HiveType.DecimalOf.DEFAULT;
    }
    List<Integer> sizes = list('(', this::number, ')');
    return sizes.size() == 2
        ? new HiveType.DecimalOf(sizes.get(0), sizes.get(1))
        : new HiveType.DecimalOf(only(sizes), 0);
  }

  private HiveType map(List<HiveType> parts) {
    if (parts.size() != 2) {
      throw malformed();
    }
    return new HiveType.MapOf(parts.get(0), parts.get(1));
  }

  private Column field(int depth) {
    String name = word().replace("`", "");
    expect(':');
    return new Column(name, type(depth));
  }

  private <T> List<T> list(char open, Supplier<T> item, char close) {
    expect(open);
    List<T> items = new ArrayList<>(List.of(item.get()));
    while (isAt(',')) {
      position++;
      items.add(item.get());
    }
    expect(close);
    return items;
  }

  private <T> T only(List<T> items) {
    if (items.size() != 1) {
      throw malformed();
    }
    return items.get(0);
  }

  private int number() {
    return Integer.parseInt(word());
  }

  private String word() {
    int start = position;
    while (position < text.length() && PUNCTUATION.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position).strip();
  }

  private boolean isAt(char symbol) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position < text.length() && text.charAt(position) == symbol;
  }

  private void expect(char symbol) {
    if (!isAt(symbol)) {
      throw malformed();
    }
    position++;
  }

  private IllegalArgumentException malformed() {
    return new IllegalArgumentException("'" + text + "' is not a Hive type");
  }
}
