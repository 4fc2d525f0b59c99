package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.query.Positions;
import dev.skep.compiler.query.tree.Term;
import dev.skep.compiler.syntax.Token;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** The values and types that Hive gives to literals. */
final class Literals {
  private Literals() {}

  static Expression of(Term.Constant constant) {
    Token token = constant.at();
    if (token.kind() != Token.Kind.NUMBER) {
      return token.is("NULL")
          ? Expressions.nullOf(DataTypes.NullType)
          : new Literal(token.is("TRUE"), DataTypes.BooleanType);
    }
    try {
      return number(token.text().toUpperCase(Locale.ROOT));
    } catch (NumberFormatException e) {
      throw Positions.error(
          ErrorCode.INVALID_NUMBER, token, "Invalid numerical constant '" + token.text() + "'");
    }
  }

  static Expression of(Term.Text text) {
    Literal string = Expressions.literal(text.value());
    if (text.type() == Primitive.STRING) {
      return string;
    }
    Expression converted = Casts.to(string, text.type());
    Object value = converted.eval(InternalRow.empty());
    if (value == null) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          text.at(),
          "Unable to convert %s literal '%s' to a %s value"
              .formatted(text.type(), text.value(), text.type()));
    }
    return new Literal(value, converted.dataType());
  }

  private static Literal number(String text) {
    if (text.endsWith("BD")) {
      return decimal(new BigDecimal(text.substring(0, text.length() - 2)));
    }
    String digits = text.substring(0, text.length() - 1);
    return switch (text.charAt(text.length() - 1)) {
      case 'Y' -> new Literal(Byte.parseByte(digits), DataTypes.ByteType);
      case 'S' -> new Literal(Short.parseShort(digits), DataTypes.ShortType);
      case 'L' -> new Literal(Long.parseLong(digits), DataTypes.LongType);
      case 'F' -> new Literal(Float.parseFloat(digits), DataTypes.FloatType);
      case 'D' -> new Literal(Double.parseDouble(digits), DataTypes.DoubleType);
      default ->
          text.contains("E")
              ? new Literal(Double.parseDouble(text), DataTypes.DoubleType)
              : exact(text);
    };
  }

  private static Literal exact(String text) {
    BigDecimal value = new BigDecimal(text);
    int bits = value.toBigInteger().bitLength();
    if (text.contains(".") || bits >= Long.SIZE) {
      return decimal(value);
    }
    return bits < Integer.SIZE
        ? Expressions.literal(value.intValue())
        : new Literal(value.longValue(), DataTypes.LongType);
  }

  /**
   * Trailing zeros do not count towards the type, and digits that no decimal holds make a double.
   */
  private static Literal decimal(BigDecimal typed) {
    int maximum = HiveType.DecimalOf.MAX_PRECISION;
    long wholeDigits = Math.max(0, (long) typed.precision() - typed.scale());
    if (wholeDigits > maximum || typed.scale() > typed.precision() + maximum) {
      return new Literal(typed.doubleValue(), DataTypes.DoubleType);
    }
    BigDecimal value =
        typed.setScale(maximum - (int) wholeDigits, RoundingMode.HALF_UP).stripTrailingZeros();
    value = value.setScale(Math.max(0, value.scale()));
    DecimalType type =
        DataTypes.createDecimalType(Math.max(value.precision(), value.scale()), value.scale());
    return new Literal(Decimal.apply(value, type.precision(), type.scale()), type);
  }
}
