package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.catalyst.Expressions.nullOf;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Signature.form;
import static dev.skep.compiler.function.Signature.takes;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.Parameter;
import dev.skep.compiler.function.Signature;
import dev.skep.compiler.function.runtime.Patterns;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.unsafe.types.UTF8String;

/** LIKE, and the functions of regular expressions. */
final class PatternFunctions {
  private static final Parameter MAYBE_TEXT = TEXT.orNull().as(STRING);

  /** A short pattern with at most one {@code %}, not counting one at its end. */
  private static final Pattern SIMPLE_LIKE = Pattern.compile("[^%]{0,256}+%?[^%]{0,256}+%?");

  private PatternFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    Signature manyPatterns = takes(MAYBE_TEXT, MAYBE_TEXT).thenAnyNumberOf(MAYBE_TEXT);
    return Stream.of(
        scalar("like", form(STRING, STRING), call -> like(call.get(0), call.get(1))),
        scalar("likeany", manyPatterns, call -> likeEach(call, Or::new))
            .withHelp(
                "(str, pattern, ...) - Returns whether str is LIKE any of the patterns; written str LIKE ANY (pattern, ...)"),
        scalar("likeall", manyPatterns, call -> likeEach(call, And::new))
            .withHelp(
                "(str, pattern, ...) - Returns whether str is LIKE all of the patterns; written str LIKE ALL (pattern, ...)"),
        scalar(
                "rlike",
                takes(TEXT, TEXT),
                call -> call.invoke(Patterns.class, "occurs", DataTypes.BooleanType))
            .withSynonyms("regexp"),
        scalar(
            "regexp_replace",
            form(STRING, STRING, STRING),
            call ->
                call.growing(
                    Growth.by("replacedMatches"),
                    texts -> texts.invoke(Patterns.class, "replace", DataTypes.StringType))),
        scalar(
            "regexp_extract",
            form(STRING, STRING).or(STRING, STRING, INT),
            call ->
                Expressions.invoke(
                    Patterns.class,
                    "extract",
                    DataTypes.StringType,
                    List.of(call.get(0), call.get(1), call.getOr(2, literal(1))))),
        scalar(
            "split",
            takes(PRINTED, PRINTED),
            call ->
                call.growing(
                    Growth.by("pieces"),
                    texts ->
                        texts.invoke(
                            Patterns.class,
                            "split",
                            DataTypes.createArrayType(DataTypes.StringType)))),
        scalar(
            "str_to_map",
            takes(TEXT).thenOptional(TEXT, TEXT).withErrors(WRONG_ARGUMENTS),
            PatternFunctions::pairs));
  }

  /**
   * Builds LIKE. A simple constant pattern goes to Catalyst, whose optimiser can turn it into a
   * test for a prefix or suffix. Catalyst would match any other with a regular expression, which
   * cannot be stopped, and takes a time that is exponential in the number of wildcards.
   */
  private static Expression like(Expression text, Expression pattern) {
    Expression converted =
        Expressions.invoke(
            Patterns.class, "inCatalystsLike", DataTypes.StringType, List.of(pattern));
    return pattern.foldable()
            && pattern.eval(InternalRow.empty()) instanceof UTF8String constant
            && SIMPLE_LIKE.matcher(constant.toString()).matches()
        ? new Like(text, converted)
        : Expressions.invoke(Patterns.class, "like", DataTypes.BooleanType, List.of(text, pattern));
  }

  /** One NULL among the patterns makes the result NULL. */
  private static Expression likeEach(FunctionCall call, BinaryOperator<Expression> combine) {
    List<Expression> patterns = call.arguments().subList(1, call.size());
    return new If(
        Expressions.balanced(patterns.stream().<Expression>map(IsNull::new).toList(), Or::new),
        nullOf(DataTypes.BooleanType),
        Expressions.balanced(
            patterns.stream().map(pattern -> like(call.get(0), pattern)).toList(), combine));
  }

  /**
   * Builds {@code str_to_map}. A NULL text gives an empty map, and a NULL delimiter means the
   * default.
   */
  private static Expression pairs(FunctionCall call) {
    MapType type = DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType);
    Expression pairs =
        call.with(List.of(call.get(0), delimiter(call, 1, ","), delimiter(call, 2, ":")))
            .growing(Growth.by("pairs"), texts -> texts.invoke(Patterns.class, "pairs", type));
    return CollectionFunctions.orEmpty(pairs);
  }

  private static Expression delimiter(FunctionCall call, int index, String usual) {
    return Expressions.orElse(call.getOr(index, literal(usual)), literal(usual));
  }
}
