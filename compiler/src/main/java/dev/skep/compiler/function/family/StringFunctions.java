package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.ARGUMENT_TYPE;
import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.BIGINT;
import static dev.skep.api.type.HiveType.Primitive.BINARY;
import static dev.skep.api.type.HiveType.Primitive.BOOLEAN;
import static dev.skep.api.type.HiveType.Primitive.DOUBLE;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.catalyst.Expressions.sparkCast;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.ANY;
import static dev.skep.compiler.function.Parameter.INTEGRAL;
import static dev.skep.compiler.function.Parameter.NUMBER;
import static dev.skep.compiler.function.Parameter.PRIMITIVE;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Parameter.UP_TO_INT;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.form;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.CharOf;
import dev.skep.api.type.HiveType.VarcharOf;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.function.Coercions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.Parameter;
import dev.skep.compiler.function.Signature;
import dev.skep.compiler.function.TypeGroup;
import dev.skep.compiler.function.runtime.Arguments;
import dev.skep.compiler.function.runtime.Formatting;
import dev.skep.compiler.function.runtime.Strings;
import dev.skep.warehouse.format.interop.Scala;
import java.text.DecimalFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.CreateStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FormatNumber;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** The functions that measure, cut, join and reshape strings. */
final class StringFunctions {
  static final int LONGEST_CHAR = 255;
  static final int LONGEST_VARCHAR = 65535;

  static final Parameter TEXT_OR_BYTES = TEXT.or(exactly(BINARY));
  private static final Parameter TEXTS =
      Parameter.of(
          "an array of strings",
          type ->
              type instanceof HiveType.ArrayOf array
                  && TEXT.orNull().accepts().test(array.element()));

  private static final Signature CUT =
      form(STRING, INT)
          .or(STRING, INT, INT)
          .or(STRING, BIGINT)
          .or(STRING, BIGINT, BIGINT)
          .or(BINARY, INT)
          .or(BINARY, INT, INT)
          .or(BINARY, BIGINT)
          .or(BINARY, BIGINT, BIGINT);

  private StringFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    Signature measured = takes(TEXT_OR_BYTES).withTypeError(WRONG_ARGUMENTS);
    Signature trimmed =
        takes(TEXT.orNull().as(STRING))
            .thenOptional(TEXT.orNull().as(STRING))
            .withErrors(WRONG_ARGUMENTS);
    Signature padded = takes(PRINTED, UP_TO_INT, PRINTED).withCountError(WRONG_ARGUMENTS);
    Signature recased = takes(TEXT.or(PRINTED)).withTypeError(WRONG_ARGUMENTS);
    return Stream.of(
        scalar("length", measured, FunctionCall::catalyst),
        scalar("octet_length", measured, FunctionCall::catalyst),
        scalar(
                "character_length",
                takes(TEXT_OR_BYTES.as(STRING)).withTypeError(WRONG_ARGUMENTS),
                FunctionCall::catalyst)
            .withSynonyms("char_length"),
        scalar("substr", CUT, StringFunctions::substring).withSynonyms("mid"),
        scalar("substring", startingWithText(CUT), StringFunctions::substring),
        scalar("substring_index", takes(TEXT, TEXT, UP_TO_INT), FunctionCall::catalyst),
        scalar(
            "concat",
            startingWithText(takes().thenAnyNumberOf(PRIMITIVE).withTypeError(WRONG_ARGUMENTS)),
            StringFunctions::concatenation),
        scalar(
            "concat_ws",
            takes(TEXT.orNull().as(STRING), TEXT.orNull().as(STRING).or(TEXTS))
                .thenAnyNumberOf(TEXT.orNull().as(STRING).or(TEXTS)),
            StringFunctions::joined),
        scalar(
            "elt",
            takes(PRIMITIVE.as(INT), PRINTED).thenAnyNumberOf(PRINTED),
            FunctionCall::catalyst),
        scalar("upper", recased, StringFunctions::inOwnType).withSynonyms("ucase"),
        scalar("lower", recased, StringFunctions::inOwnType).withSynonyms("lcase"),
        scalar("initcap", takes(TEXT), call -> text(call, "capitalized")),
        scalar("trim", trimmed, call -> new StringTrim(call.get(0), characters(call))),
        scalar("ltrim", trimmed, call -> new StringTrimLeft(call.get(0), characters(call))),
        scalar("rtrim", trimmed, call -> new StringTrimRight(call.get(0), characters(call))),
        scalar("lpad", padded, call -> growing(call, "padded", "padLeft")),
        scalar("rpad", padded, call -> growing(call, "padded", "padRight")),
        scalar("repeat", form(STRING, INT), call -> growing(call, "repeated", "repeat")),
        scalar("space", form(INT), StringFunctions::spaces),
        scalar("reverse", form(STRING), FunctionCall::catalyst),
        scalar(
            "replace", form(STRING, STRING, STRING), call -> growing(call, "replaced", "replace")),
        scalar(
            "translate",
            takes(TEXT.orNull(), TEXT.orNull(), TEXT.orNull()),
            call -> call.growing(Growth.times(1), FunctionCall::catalyst)),
        scalar(
                "quote",
                takes(PRINTED).withErrors(WRONG_ARGUMENTS),
                call -> call.growing(Growth.times(2), FunctionCall::catalyst))
            .withHelp(
                "(str) - Returns str in single quotes, with a backslash before each single quote in it"),
        scalar(
            "sentences",
            takes(PRINTED).thenOptional(PRINTED, PRINTED),
            call ->
                call.growing(
                    texts -> Growth.by("words").bytes(texts.subList(0, 1)),
                    FunctionCall::catalyst)),
        scalar(
            "printf",
            takes(TEXT.orNull().as(STRING)).thenAnyNumberOf(PRIMITIVE),
            StringFunctions::printed),
        scalar(
            "format_number",
            takes(NUMBER.orNull(), INTEGRAL.orNull().as(INT).or(exactly(STRING))),
            StringFunctions::formattedNumber));
  }

  private static Expression text(FunctionCall call, String method) {
    return call.invoke(Strings.class, method, DataTypes.StringType);
  }

  private static Expression growing(FunctionCall call, String size, String method) {
    return call.growing(Growth.by(size), values -> text(values, method));
  }

  private static Expression spaces(FunctionCall call) {
    return call.growing(
        count -> sparkCast(count.get(0), DataTypes.LongType),
        count -> text(count.with(List.of(literal(" "), count.get(0))), "repeat"));
  }

  private static Expression inOwnType(FunctionCall call) {
    return Casts.to(call.catalyst(), call.type(0));
  }

  private static Option<Expression> characters(FunctionCall call) {
    return call.size() == 2 ? Scala.option(call.get(1)) : Scala.none();
  }

  /**
   * Casts a first argument of any type to STRING, as Hive does for {@code concat} and {@code
   * substring}.
   */
  private static Signature startingWithText(Signature signature) {
    return call ->
        signature.bind(
            call.with(
                Stream.concat(
                        call.arguments().stream()
                            .limit(1)
                            .map(TEXT.or(ANY.as(STRING)).conversion()),
                        call.arguments().stream().skip(1))
                    .toList()));
  }

  /**
   * Builds {@code substr}. Catalyst's version differs from Hive's only for a negative position that
   * lies before the start, so it is used when the position is a constant that is not negative.
   */
  private static Expression substring(FunctionCall call) {
    Expression length = call.getOr(2, literal(Integer.MAX_VALUE));
    if (call.get(1) instanceof Literal position
        && position.value() instanceof Integer from
        && from >= 0) {
      return new Substring(call.get(0), position, length);
    }
    return Expressions.invoke(
        Strings.class,
        call.type(0) == BINARY ? "slice" : "substring",
        call.get(0).dataType(),
        List.of(
            call.get(0),
            sparkCast(call.get(1), DataTypes.LongType),
            sparkCast(length, DataTypes.LongType)));
  }

  private static Expression concatenation(FunctionCall call) {
    return DeclaredTypes.as(
        call.with(Coercions.all(call.arguments(), STRING))
            .growing(Growth.times(1), parts -> new Concat(seq(parts.arguments()))),
        concatenated(call.types()));
  }

  /**
   * Returns the type of a concatenation. CHAR and VARCHAR lengths are added up, and the result is
   * STRING if the sum is too long.
   */
  private static HiveType concatenated(List<HiveType> types) {
    long length = 0;
    for (HiveType type : types) {
      if (type instanceof CharOf fixed) {
        length += fixed.length();
      } else if (type instanceof VarcharOf varying) {
        length += varying.length();
      } else {
        return STRING;
      }
    }
    if (types.stream().anyMatch(VarcharOf.class::isInstance)) {
      return length <= LONGEST_VARCHAR ? new VarcharOf((int) length) : STRING;
    }
    return length > 0 && length <= LONGEST_CHAR ? new CharOf((int) length) : STRING;
  }

  /** Hive skips a NULL argument, but spells out a NULL inside an array. */
  private static Expression joined(FunctionCall call) {
    return call.with(
            call.arguments().stream()
                .map(
                    part ->
                        part.dataType() instanceof ArrayType
                            ? elementsJoined(call.with(List.of(part, call.get(0), literal("null"))))
                            : part)
                .toList())
        .growing(
            parts ->
                new Add(
                    Growth.times(call.size() - 2).bytes(parts.subList(0, 1)),
                    Growth.times(1).bytes(parts.subList(1, parts.size()))),
            FunctionCall::catalyst);
  }

  /** Joins an array of strings by a separator. A third argument is the text for NULL elements. */
  static Expression elementsJoined(FunctionCall call) {
    return call.growing(Growth.by("joined"), values -> values.catalyst("array_join"));
  }

  private static Expression printed(FunctionCall call) {
    Expression values =
        CreateStruct.create(
            seq(
                call.arguments().stream()
                    .skip(1)
                    .map(StringFunctions::asFormatterTakesIt)
                    .toList()));
    Formatting formatting = new Formatting((StructType) values.dataType());
    return call.with(List.of(call.get(0), values))
        .growing(
            both -> Expressions.invoke(formatting, "size", DataTypes.LongType, both),
            both ->
                Expressions.invoke(formatting, "print", DataTypes.StringType, both.arguments()));
  }

  private static Expression asFormatterTakesIt(Expression value) {
    HiveType type = Expressions.hiveType(value);
    return switch (TypeGroup.of(type)) {
      case TEXT -> withPadding(value);
      case NUMBER -> type instanceof HiveType.DecimalOf ? Casts.to(value, DOUBLE) : value;
      case BOOLEAN, BINARY -> value;
      default -> Casts.to(value, STRING);
    };
  }

  /**
   * Restores the trailing spaces of a CHAR, which Skep holds without them, for the few functions
   * that see them in Hive.
   */
  static Expression withPadding(Expression text) {
    return Expressions.hiveType(text) instanceof CharOf fixed
        ? new StringRPad(text, literal(fixed.length()), literal(" "))
        : text;
  }

  private static Expression formattedNumber(FunctionCall call) {
    if (call.type(1) == STRING) {
      Object pattern = call.constant(1, ARGUMENT_TYPE);
      try {
        new DecimalFormat().applyPattern(Objects.toString(pattern, ""));
      } catch (IllegalArgumentException e) {
        throw call.error(WRONG_ARGUMENTS, String.valueOf(e.getMessage()));
      }
      return call.catalyst();
    }
    return new FormatNumber(
        call.get(0),
        Expressions.invoke(
            Arguments.class, "fractionDigits", DataTypes.IntegerType, List.of(call.get(1))));
  }
}
