package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.PRIMITIVE;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Parameter.UP_TO_INT;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.form;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.runtime.Searches;
import dev.skep.compiler.function.runtime.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataTypes;

/** The functions that find one value in another, or tell how alike two strings are. */
final class SearchFunctions {
  private SearchFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        scalar(
                "instr",
                takes(PRINTED, PRINTED).thenOptional(UP_TO_INT.orNull(), UP_TO_INT.orNull()),
                SearchFunctions::occurrence)
            .withHelp(
                """
                (str, substr[, pos[, occurrence]]) - Returns the index of an occurrence of substr in str, from 1, or 0 if there is none
                The search starts at pos. A negative pos counts from the end, and searches backwards."""),
        scalar(
                "locate",
                takes(PRINTED, PRINTED).thenOptional(PRIMITIVE.as(INT)),
                SearchFunctions::location)
            .withSynonyms("position"),
        scalar("find_in_set", form(STRING, STRING), FunctionCall::catalyst),
        scalar(
            "field",
            takes(PRIMITIVE, PRIMITIVE).thenAnyNumberOf(PRIMITIVE).withCountError(WRONG_ARGUMENTS),
            SearchFunctions::field),
        scalar("in_file", takes(TEXT.orNull().as(STRING), exactly(STRING)), InFile::contain),
        scalar(
            "levenshtein",
            takes(TEXT.orNull(), TEXT.orNull()),
            call ->
                call.growing(
                    Growth.times(8),
                    texts -> texts.invoke(Searches.class, "editDistance", DataTypes.IntegerType))),
        scalar(
            "soundex",
            takes(TEXT.orNull().as(STRING)),
            call -> call.invoke(Strings.class, "soundex", DataTypes.StringType)));
  }

  private static Expression occurrence(FunctionCall call) {
    Expression occurrence = call.getOr(3, literal(1));
    if (occurrence.foldable()
        && occurrence.eval(InternalRow.empty()) instanceof Integer number
        && number <= 0) {
      throw call.error(WRONG_ARGUMENTS, "the occurrence must be positive");
    }
    return Expressions.invoke(
        Strings.class,
        "find",
        DataTypes.IntegerType,
        List.of(call.get(0), call.get(1), call.getOr(2, literal(1)), occurrence));
  }

  /** Builds {@code locate}, which returns 0 rather than NULL if the start is NULL. */
  private static Expression location(FunctionCall call) {
    return Expressions.invoke(
        Strings.class,
        "locate",
        DataTypes.IntegerType,
        List.of(
            call.get(0), call.get(1), Expressions.orElse(call.getOr(2, literal(1)), literal(0))));
  }

  /**
   * Builds {@code field}. Hive converts nothing here, so a value can equal only values of its own
   * type, of any length or precision.
   */
  private static Expression field(FunctionCall call) {
    List<Expression> branches = new ArrayList<>();
    HiveType wanted = call.type(0);
    for (int index = 1; index < call.size(); index++) {
      HiveType type = call.type(index);
      if (type instanceof HiveType.Primitive
          ? type == wanted
          : type.getClass() == wanted.getClass()) {
        branches.add(new EqualTo(call.get(0), call.get(index)));
        branches.add(literal(index));
      }
    }
    branches.add(literal(0));
    return branches.size() == 1 ? branches.get(0) : CaseWhen.createFromParser(seq(branches));
  }
}
