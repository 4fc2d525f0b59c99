#include "convert/to_literal.h"

#include <cmath>
#include <variant>

#include "base/bytes.h"
#include "base/narrow_text.h"
#include "base/text.h"
#include "base/unicode.h"
#include "convert/temporal.h"
#include "convert/types.h"

namespace skep {
namespace {

/// A C value. Text and binary are both strings, which the C type tells apart.
using Value = std::variant<std::string, Decimal, double, DateTime, Interval>;

Error restrictedType() {
  return {"07006", "The parameter's C type does not convert to its SQL type"};
}

template <class T>
Decimal loadInteger(const char* data) {
  return Decimal::parse(std::to_string(load<T>(data)));
}

std::string guidText(const SQLGUID& guid) {
  std::string bytes;
  appendBigEndian(bytes, static_cast<uint32_t>(guid.Data1));
  appendBigEndian(bytes, guid.Data2);
  appendBigEndian(bytes, guid.Data3);
  std::string text = toLower(toHex(bytes.append(std::begin(guid.Data4), std::end(guid.Data4))));
  for (const size_t dash : {8, 13, 18, 23}) {
    text.insert(dash, 1, '-');
  }
  return text;
}

Value readValue(std::string_view bytes, const ParameterType& type) {
  const char* data = bytes.data();
  if (std::ssize(bytes) < cTypeSize(type.cType)) {
    throw Error("HY090", "The parameter has fewer bytes than its C type");
  }
  switch (type.cType) {
    case SQL_C_CHAR: return fromNarrow(bytes);
    case SQL_C_BINARY: return std::string(bytes);
    case SQL_C_WCHAR: return fromWide(bytes);
    case SQL_C_BIT:
    case SQL_C_UTINYINT: return loadInteger<uint8_t>(data);
    case SQL_C_TINYINT:
    case SQL_C_STINYINT: return loadInteger<int8_t>(data);
    case SQL_C_SHORT:
    case SQL_C_SSHORT: return loadInteger<int16_t>(data);
    case SQL_C_USHORT: return loadInteger<uint16_t>(data);
    case SQL_C_LONG:
    case SQL_C_SLONG: return loadInteger<int32_t>(data);
    case SQL_C_ULONG: return loadInteger<uint32_t>(data);
    case SQL_C_SBIGINT: return loadInteger<int64_t>(data);
    case SQL_C_UBIGINT: return loadInteger<uint64_t>(data);
    case SQL_C_FLOAT: return double{load<float>(data)};
    case SQL_C_DOUBLE: return load<double>(data);
    case SQL_C_GUID: return guidText(load<SQLGUID>(data));
    case SQL_C_NUMERIC: {
      // The standard takes the scale from the descriptor, but many applications set only the
      // struct's.
      const auto number = load<SQL_NUMERIC_STRUCT>(data);
      return Decimal::of(number, type.cScale != 0 ? type.cScale : number.scale);
    }
    case SQL_C_TYPE_DATE: {
      const auto date = load<SQL_DATE_STRUCT>(data);
      return DateTime{{date.year, date.month, date.day, 0, 0, 0, 0}, true, false};
    }
    case SQL_C_TYPE_TIME: {
      const auto time = load<SQL_TIME_STRUCT>(data);
      return DateTime{{0, 0, 0, time.hour, time.minute, time.second, 0}, false, true};
    }
    case SQL_C_TYPE_TIMESTAMP: return DateTime{load<SQL_TIMESTAMP_STRUCT>(data), true, true};
    default: {
      // Applications leave the struct's own type unset, which is no value of its enum.
      SQL_INTERVAL_STRUCT fields{};
      std::memcpy(&fields, data, sizeof fields);
      fields.interval_type = SQL_IS_YEAR;
      return Interval::of(fields, type.cType, type.cPrecision);
    }
  }
}

int naturalSqlType(const Value& value, int cType) {
  if (std::holds_alternative<std::string>(value)) {
    return cType == SQL_C_BINARY ? SQL_VARBINARY : SQL_VARCHAR;
  }
  if (std::holds_alternative<Decimal>(value)) {
    return cType == SQL_C_BIT                                 ? SQL_BIT
           : cType == SQL_C_NUMERIC || cType == SQL_C_UBIGINT ? SQL_DECIMAL
                                                              : SQL_BIGINT;
  }
  return cType;  // The remaining C types have the codes of their SQL types.
}

/// Servers substitute `${x}` and strip comments before they parse, and Hive's comment stripper
/// misreads a doubled backslash before a quote. Unicode escapes pass through all of that.
std::string quoted(std::string_view text) {
  std::string literal = "'";
  for (size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    if (c < ' ' || c == '\'' || c == '\\' || text.substr(i, 2) == "${") {
      literal.append("\\u00").append(toHex(text.substr(i, 1)));
    } else {
      literal += text[i];
    }
  }
  return literal + "'";
}

std::string castTo(const std::string& literal, const std::string& type) {
  return "CAST(" + literal + " AS " + type + ")";
}

void checkLength(size_t length, const ParameterType& type) {
  const bool isLong = type.sqlType == SQL_LONGVARCHAR || type.sqlType == SQL_WLONGVARCHAR ||
                      type.sqlType == SQL_LONGVARBINARY || type.sqlType == SQL_GUID;
  if (!isLong && type.size > 0 && length > static_cast<size_t>(type.size)) {
    throw Error("22001", "The parameter is longer than the size that it was bound with");
  }
}

std::string textOf(const Value& value, int cType) {
  if (const auto* number = std::get_if<Decimal>(&value)) {
    return number->format(number->scale());
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return cType == SQL_C_FLOAT ? formatReal(static_cast<float>(*real)) : formatReal(*real);
  }
  if (const auto* moment = std::get_if<DateTime>(&value)) {
    return moment->format();
  }
  const auto* interval = std::get_if<Interval>(&value);
  return interval != nullptr ? interval->format() : std::get<std::string>(value);
}

Decimal exactOf(const Value& value, int cType) {
  if (const auto* interval = std::get_if<Interval>(&value)) {
    return interval->toCount(cType);
  }
  if (std::holds_alternative<DateTime>(value)) {
    throw restrictedType();
  }
  if (const auto* real = std::get_if<double>(&value); real != nullptr && !std::isfinite(*real)) {
    throw outOfRange();
  }
  return Decimal::parse(textOf(value, cType));
}

/// It has no suffix, since LIMIT and functions that take an INT would refuse a BIGINT.
std::string integerLiteral(const Decimal& number, uint64_t most) {
  if (number.wholePart() > most + (number.isNegative() ? 1 : 0)) {
    throw outOfRange();
  }
  // The minus is an operator, and the digits of the least BIGINT alone would be a DECIMAL.
  const std::string digits = number.format(0);
  return number.wholePart() > INT64_MAX ? castTo(quoted(digits), "BIGINT") : digits;
}

std::string booleanLiteral(const Decimal& number) {
  if (number.isNegative() || number.wholePart() > 1) {
    throw outOfRange();
  }
  if (number.hasDigitsBeyond(0)) {
    throw Error("22001", "A bit must be 0 or 1");
  }
  return number.wholePart() == 1 ? "TRUE" : "FALSE";
}

std::string decimalLiteral(const Decimal& number) {
  if (number.wholeDigits() > kMaxDecimalDigits) {
    throw outOfRange();
  }
  const int64_t places = std::min(number.scale(), kMaxDecimalDigits - number.wholeDigits());
  if (number.hasDigitsBeyond(places)) {
    throw Error("22001", "The parameter has more than the 38 digits that a DECIMAL can hold");
  }
  return number.format(places) + "BD";
}

std::string realLiteral(const Value& value, const ParameterType& type) {
  if (std::holds_alternative<DateTime>(value) || std::holds_alternative<Interval>(value)) {
    throw restrictedType();
  }
  const double real = parseReal(textOf(value, type.cType));
  if (type.sqlType == SQL_REAL) {
    return castTo(quoted(formatReal(narrowToFloat(real))), "FLOAT");
  }
  // NaN, the infinities and the negative zero have no literal.
  const bool plain = std::isfinite(real) && (real != 0 || !std::signbit(real));
  return plain ? formatReal(real) + "D" : castTo(quoted(formatReal(real)), "DOUBLE");
}

std::string dateTimeLiteral(const Value& value, int sqlType) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr && !std::holds_alternative<DateTime>(value)) {
    throw restrictedType();
  }
  const DateTime given = text != nullptr ? DateTime::parse(*text) : std::get<DateTime>(value);
  if (sqlType == SQL_TYPE_TIMESTAMP) {
    return "TIMESTAMP " + quoted(DateTime{given.toTimestamp(), true, true}.format());
  }
  const bool isDate = sqlType == SQL_TYPE_DATE;
  if (!(isDate ? given.hasDate : given.hasTime)) {
    throw text != nullptr ? invalidText(isDate ? "date" : "time") : restrictedType();
  }
  if (isDate && !given.isMidnight()) {
    throw Error("22008", "The parameter is a date, but its value has a time of day");
  }
  // Hive has no TIME, so a time is text.
  return (isDate ? "DATE " : "") + quoted(DateTime{given.fields, isDate, !isDate}.format());
}

std::string intervalLiteral(const Value& value, const ParameterType& type) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return Interval::parse(*text, type.sqlType).format();
  }
  const auto* given = std::get_if<Interval>(&value);
  if (given == nullptr) {
    return Interval::of(exactOf(value, type.cType), type.sqlType).format();
  }
  if (given->inMonths != Interval::countsMonths(type.sqlType)) {
    throw restrictedType();
  }
  return given->format();
}

std::string binaryLiteral(const Value& value, const ParameterType& type) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || type.cType == SQL_C_GUID) {
    throw restrictedType();
  }
  const auto bytes = type.cType == SQL_C_BINARY ? std::optional(*text) : fromHex(*text);
  if (!bytes) {
    throw invalidText("hexadecimal value");
  }
  checkLength(bytes->size(), type);
  return bytes->empty() ? castTo("''", "BINARY") : "unhex('" + toHex(*bytes) + "')";
}

}  // namespace

std::string toLiteral(std::string_view bytes, const ParameterType& type) {
  const Value value = readValue(bytes, type);
  if (const auto* moment = std::get_if<DateTime>(&value)) {
    moment->validate();
  }
  ParameterType wanted = type;
  if (type.sqlType == kUnknownParameterType && type.size == 0) {
    wanted.sqlType = naturalSqlType(value, type.cType);
  }
  if (isCharacterType(wanted.sqlType) || wanted.sqlType == SQL_GUID) {
    const std::string text = textOf(value, type.cType);
    checkLength(countCharacters(text), wanted);
    return quoted(text);
  }
  if (isBinaryType(wanted.sqlType)) {
    return binaryLiteral(value, wanted);
  }
  if (type.cType == SQL_C_BINARY) {
    // The bytes are the value, in the layout of the SQL type.
    wanted.cType = defaultCType(wanted.sqlType);
    return toLiteral(bytes, wanted);
  }
  switch (wanted.sqlType) {
    case SQL_BIT: return booleanLiteral(exactOf(value, type.cType));
    case SQL_TINYINT: return integerLiteral(exactOf(value, type.cType), INT8_MAX);
    case SQL_SMALLINT: return integerLiteral(exactOf(value, type.cType), INT16_MAX);
    case SQL_INTEGER: return integerLiteral(exactOf(value, type.cType), INT32_MAX);
    case SQL_BIGINT: return integerLiteral(exactOf(value, type.cType), INT64_MAX);
    case SQL_DECIMAL:
    case SQL_NUMERIC: return decimalLiteral(exactOf(value, type.cType));
    case SQL_REAL:
    case SQL_FLOAT:
    case SQL_DOUBLE: return realLiteral(value, wanted);
    default:
      return isDateTimeType(wanted.sqlType) ? dateTimeLiteral(value, wanted.sqlType)
                                            : intervalLiteral(value, wanted);
  }
}

std::string nullLiteral(int sqlType) {
  switch (sqlType) {
    case SQL_BIT: return castTo("NULL", "BOOLEAN");
    case SQL_TINYINT: return castTo("NULL", "TINYINT");
    case SQL_SMALLINT: return castTo("NULL", "SMALLINT");
    case SQL_INTEGER: return castTo("NULL", "INT");
    case SQL_BIGINT: return castTo("NULL", "BIGINT");
    case SQL_REAL: return castTo("NULL", "FLOAT");
    case SQL_FLOAT:
    case SQL_DOUBLE: return castTo("NULL", "DOUBLE");
    // The narrowest, so that it takes no digits from the other rows of a VALUES list.
    case SQL_DECIMAL:
    case SQL_NUMERIC: return castTo("NULL", "DECIMAL(1,0)");
    case SQL_TYPE_DATE: return castTo("NULL", "DATE");
    case SQL_TYPE_TIMESTAMP: return castTo("NULL", "TIMESTAMP");
    // Applications bind a NULL as text when they do not know its type, so that one stays untyped.
    default: return isBinaryType(sqlType) ? castTo("NULL", "BINARY") : "NULL";
  }
}

}  // namespace skep
