package dev.skep.backend.command.alter;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.backend.command.Columns;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The changes of type that Hive's metastore allows. It compares by position, as most formats are
 * read.
 */
final class TypeChanges {
  private static final List<HiveType> WIDENING =
      List.of(
          Primitive.TINYINT,
          Primitive.SMALLINT,
          Primitive.INT,
          Primitive.BIGINT,
          HiveType.DecimalOf.DEFAULT,
          Primitive.FLOAT,
          Primitive.DOUBLE);

  private TypeChanges() {}

  static void requireCompatible(List<Column> before, List<Column> after) {
    List<String> incompatible =
        IntStream.range(0, Math.min(before.size(), after.size()))
            .filter(index -> !isCompatible(before.get(index).type(), after.get(index).type()))
            .mapToObj(index -> after.get(index).name())
            .toList();
    if (!incompatible.isEmpty()) {
      throw Target.unableToAlter(
          "The following columns have types incompatible with the existing columns in their respective positions :\n"
              + String.join(",", incompatible));
    }
  }

  /**
   * Hive looks no deeper than the kind of type, so a struct may gain fields and a decimal may
   * shrink.
   */
  private static boolean isCompatible(HiveType from, HiveType to) {
    if (from instanceof Primitive ? from == to : from.getClass() == to.getClass()) {
      return true;
    }
    if (Columns.isText(to)) {
      return Columns.isText(from)
          || rank(from) >= 0
          || from == Primitive.DATE
          || from == Primitive.TIMESTAMP;
    }
    return rank(from) >= 0 && rank(from) < rank(to);
  }

  private static int rank(HiveType type) {
    return WIDENING.indexOf(type instanceof HiveType.DecimalOf ? HiveType.DecimalOf.DEFAULT : type);
  }
}
