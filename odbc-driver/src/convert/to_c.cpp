#include "convert/to_c.h"

#include <cmath>
#include <limits>
#include <utility>

#include "base/narrow_text.h"
#include "base/text.h"
#include "base/unicode.h"
#include "convert/temporal.h"

namespace skep {
namespace {

/// Hive's types, grouped by how they convert.
enum class Source {
  Integer,
  Float,
  Double,
  Decimal,
  Text,
  Binary,
  Date,
  Timestamp,
  Zoned,
  Months,
  Seconds
};

template <class T>
Loss putFixed(Target& to, const T& value, bool lostFraction = false) {
  store(to.data, value);
  to.length = sizeof value;
  return lostFraction ? Loss::Fraction : Loss::None;
}

/// A piece fills its buffer even if that splits a character, since applications count on it.
Loss putBytes(std::string_view bytes, size_t terminatorSize, Target& to) {
  if (to.pieces == nullptr && terminatorSize > 0) {
    to.length = bytes.size();
    return copyTerminated(bytes, terminatorSize, to.data, to.capacity) ? Loss::None
                                                                       : Loss::Truncated;
  }
  bytes.remove_prefix(to.pieces == nullptr ? 0 : std::min(to.pieces->offset, bytes.size()));
  to.length = bytes.size();
  if (to.capacity < terminatorSize) {
    return Loss::Truncated;
  }
  const size_t room =
      to.capacity - terminatorSize - to.capacity % std::max<size_t>(terminatorSize, 1);
  const size_t size = std::min(room, bytes.size());
  std::fill_n(std::copy_n(bytes.data(), size, to.data), terminatorSize, '\0');
  if (to.pieces != nullptr) {
    to.pieces->offset += size;
  }
  return size == bytes.size() ? Loss::None : Loss::Truncated;
}

bool isFirstPiece(const Target& to) { return to.pieces == nullptr || to.pieces->offset == 0; }
size_t unitSizeOf(const Target& to) { return to.type == SQL_C_WCHAR ? sizeof(SQLWCHAR) : 1; }

template <class Encode>
Loss putEncoded(Target& to, Encode encode) {
  if (to.pieces == nullptr) {
    return putBytes(encode(), unitSizeOf(to), to);
  }
  if (isFirstPiece(to)) {
    to.pieces->converted = encode();
  }
  return putBytes(to.pieces->converted, unitSizeOf(to), to);
}

Loss putString(std::string_view text, Target& to) {
  if (to.type != SQL_C_WCHAR) {
    return narrowIsUtf8() ? putBytes(text, 1, to) : putEncoded(to, [&] { return toNarrow(text); });
  }
  if (isFirstPiece(to) && text.size() < to.capacity / sizeof(SQLWCHAR)) {
    to.length = writeWide(text, to.data);
    store(to.data + to.length, SQLWCHAR{0});
    return Loss::None;
  }
  return putEncoded(to, [&] { return toWide(text); });
}

/// Only the fraction of a number or a time may be cut off. An empty buffer asks for the length.
Loss putFormatted(std::string_view text, Target& to) {
  const size_t room = to.capacity / unitSizeOf(to);
  if (text.size() >= room && room > 0 && isFirstPiece(to) &&
      (contains(text, "e") || text.find('.') >= room)) {
    throw outOfRange();
  }
  return putString(text, to);
}

template <Source S>
constexpr bool kIsReal = S == Source::Float || S == Source::Double;

template <Source S>
std::string formatNumber(const Cell& cell) {
  return S == Source::Integer ? std::to_string(cell.integer)
         : S == Source::Float ? formatReal(static_cast<float>(cell.real))
                              : formatReal(cell.real);
}

template <Source S>
Decimal decimalOf(const Cell& cell) {
  if (kIsReal<S> && !std::isfinite(cell.real)) {
    throw outOfRange();
  }
  return S == Source::Integer || kIsReal<S> ? Decimal::parse(formatNumber<S>(cell))
                                            : Decimal::parse(cell.bytes);
}

template <Source S>
Loss toText(const Cell& cell, Target& to) {
  if constexpr (S == Source::Integer || kIsReal<S>) {
    return putFormatted(formatNumber<S>(cell), to);
  } else if constexpr (S == Source::Binary) {
    return putEncoded(
        to, [&] { return to.type == SQL_C_WCHAR ? toWide(toHex(cell.bytes)) : toHex(cell.bytes); });
  } else {
    return S == Source::Text ? putString(cell.bytes, to) : putFormatted(cell.bytes, to);
  }
}

Loss toBinary(const Cell& cell, Target& to) { return putBytes(cell.bytes, 0, to); }

template <class T>
Loss numberToBinary(const Cell& cell, Target& to) {
  if (to.capacity < sizeof(T)) {
    throw outOfRange();
  }
  return putFixed(to,
                  std::is_integral_v<T> ? static_cast<T>(cell.integer) : static_cast<T>(cell.real));
}

template <Source S, class T, T Max = std::numeric_limits<T>::max()>
Loss toInteger(const Cell& cell, Target& to) {
  if constexpr (S == Source::Integer) {
    if (!std::in_range<T>(cell.integer) || std::cmp_greater(cell.integer, Max)) {
      throw outOfRange();
    }
    return putFixed(to, static_cast<T>(cell.integer));
  } else {
    const Decimal number = decimalOf<S>(cell);
    const uint64_t whole = number.wholePart();
    const uint64_t limit = !number.isNegative() ? Max : std::is_signed_v<T> ? uint64_t{Max} + 1 : 0;
    if (whole > limit || (Max == 1 && number.isNegative())) {
      throw outOfRange();
    }
    return putFixed(to, static_cast<T>(number.isNegative() ? 0 - whole : whole),
                    number.hasDigitsBeyond(0));
  }
}

template <Source S>
Loss toReal(const Cell& cell, Target& to) {
  const double value = S == Source::Integer ? static_cast<double>(cell.integer)
                       : kIsReal<S>         ? cell.real
                                            : parseReal(cell.bytes);
  return to.type == SQL_C_FLOAT ? putFixed(to, narrowToFloat(value)) : putFixed(to, value);
}

template <Source S>
Loss toNumeric(const Cell& cell, Target& to) {
  const Decimal number = decimalOf<S>(cell);
  return putFixed(to, number.toStruct(to.precision, to.scale), number.hasDigitsBeyond(to.scale));
}

template <Source S>
Loss toDateTime(const Cell& cell, Target& to) {
  const DateTime value = DateTime::parse(
      S == Source::Zoned ? cell.bytes.substr(0, cell.bytes.rfind(' ')) : cell.bytes);
  const SQL_TIMESTAMP_STRUCT& at = value.fields;
  if (to.type == SQL_C_TYPE_TIMESTAMP) {
    return putFixed(to, value.toTimestamp());
  }
  if (to.type == SQL_C_TYPE_DATE && value.hasDate) {
    return putFixed(to, SQL_DATE_STRUCT{at.year, at.month, at.day}, !value.isMidnight());
  }
  if (to.type == SQL_C_TYPE_TIME && value.hasTime) {
    return putFixed(to, SQL_TIME_STRUCT{at.hour, at.minute, at.second}, at.fraction != 0);
  }
  throw invalidText(to.type == SQL_C_TYPE_DATE ? "date" : "time");
}

template <Source S>
Loss toInterval(const Cell& cell, Target& to) {
  Interval value;
  bool lostFraction = false;
  if constexpr (S == Source::Integer || S == Source::Decimal) {
    const Decimal count = decimalOf<S>(cell);
    value = Interval::of(count, to.type);
    lostFraction = to.type != SQL_INTERVAL_SECOND && count.hasDigitsBeyond(0);
  } else {
    value = Interval::parse(cell.bytes, S == Source::Months    ? SQL_INTERVAL_YEAR_TO_MONTH
                                        : S == Source::Seconds ? SQL_INTERVAL_DAY_TO_SECOND
                                                               : to.type);
  }
  return putFixed(to, value.toStruct(to.type, to.leadingPrecision, to.precision),
                  lostFraction || value.isTruncatedBy(to.type, to.precision));
}

Loss toGuid(const Cell& cell, Target& to) {
  const std::string_view text = trim(cell.bytes);
  const auto bytes = fromHex(replaceAll(text, "-", ""));
  if (text.size() != 36 || !bytes || bytes->size() != sizeof(SQLGUID)) {
    throw invalidText("GUID");
  }
  const char* at = bytes->data();
  SQLGUID guid{loadBigEndian<uint32_t>(at),
               loadBigEndian<uint16_t>(at + 4),
               loadBigEndian<uint16_t>(at + 6),
               {}};
  std::memcpy(guid.Data4, at + 8, sizeof guid.Data4);
  return putFixed(to, guid);
}

template <Source S>
Converter numberConverter(int cType) {
  switch (cType) {
    case SQL_C_BIT: return toInteger<S, uint8_t, 1>;
    case SQL_C_TINYINT:
    case SQL_C_STINYINT: return toInteger<S, int8_t>;
    case SQL_C_UTINYINT: return toInteger<S, uint8_t>;
    case SQL_C_SHORT:
    case SQL_C_SSHORT: return toInteger<S, int16_t>;
    case SQL_C_USHORT: return toInteger<S, uint16_t>;
    case SQL_C_LONG:
    case SQL_C_SLONG: return toInteger<S, int32_t>;
    case SQL_C_ULONG: return toInteger<S, uint32_t>;
    case SQL_C_SBIGINT: return toInteger<S, int64_t>;
    case SQL_C_UBIGINT: return toInteger<S, uint64_t>;
    case SQL_C_FLOAT:
    case SQL_C_DOUBLE: return toReal<S>;
    case SQL_C_NUMERIC: return toNumeric<S>;
    default: return nullptr;
  }
}

template <Source S>
Converter converterFrom(int cType, Converter binary = toBinary) {
  if (cType == SQL_C_CHAR || cType == SQL_C_WCHAR) {
    return toText<S>;
  }
  if (cType == SQL_C_BINARY) {
    return binary;
  }
  if (cType >= SQL_C_TYPE_DATE && cType <= SQL_C_TYPE_TIMESTAMP) {
    const bool allowed = S == Source::Text || S == Source::Timestamp || S == Source::Zoned ||
                         (S == Source::Date && cType != SQL_C_TYPE_TIME);
    return allowed ? toDateTime<S> : nullptr;
  }
  if (Interval::isType(cType)) {
    const bool allowed = S == Source::Text || S == Source::Integer || S == Source::Decimal ||
                         S == (Interval::countsMonths(cType) ? Source::Months : Source::Seconds);
    return allowed ? toInterval<S> : nullptr;
  }
  if constexpr (S <= Source::Text) {
    return S == Source::Text && cType == SQL_C_GUID ? toGuid : numberConverter<S>(cType);
  }
  return nullptr;
}

Converter findConverter(HiveType from, int cType) {
  switch (from) {
    case HiveType::Boolean:
    case HiveType::Tinyint: return converterFrom<Source::Integer>(cType, numberToBinary<int8_t>);
    case HiveType::Smallint: return converterFrom<Source::Integer>(cType, numberToBinary<int16_t>);
    case HiveType::Int: return converterFrom<Source::Integer>(cType, numberToBinary<int32_t>);
    case HiveType::Bigint: return converterFrom<Source::Integer>(cType, numberToBinary<int64_t>);
    case HiveType::Float: return converterFrom<Source::Float>(cType, numberToBinary<float>);
    case HiveType::Double: return converterFrom<Source::Double>(cType, numberToBinary<double>);
    case HiveType::Decimal: return converterFrom<Source::Decimal>(cType);
    case HiveType::Binary: return converterFrom<Source::Binary>(cType);
    case HiveType::Date: return converterFrom<Source::Date>(cType);
    case HiveType::Timestamp: return converterFrom<Source::Timestamp>(cType);
    case HiveType::TimestampLocalZone: return converterFrom<Source::Zoned>(cType);
    case HiveType::IntervalYearMonth: return converterFrom<Source::Months>(cType);
    case HiveType::IntervalDayTime: return converterFrom<Source::Seconds>(cType);
    default: return converterFrom<Source::Text>(cType);
  }
}

}  // namespace

Converter chooseConverter(HiveType from, int cType) {
  if (const Converter converter = findConverter(from, cType)) {
    return converter;
  }
  throw Error("07006", "The column's type does not convert to the C type " + std::to_string(cType));
}

}  // namespace skep
