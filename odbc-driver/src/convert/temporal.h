#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/odbc.h"
#include "convert/decimal.h"

namespace skep {

/// A date, a time of day, or both.
struct DateTime {
  /// Takes ISO's forms, bare or in ODBC's escapes. Throws 22018, or 22007 for no such day or time.
  static DateTime parse(std::string_view text);

  /// Throws 22007.
  void validate() const;
  bool isMidnight() const;

  /// ODBC gives a bare time today's date.
  SQL_TIMESTAMP_STRUCT toTimestamp() const;
  std::string format() const;

  SQL_TIMESTAMP_STRUCT fields{};
  bool hasDate = false;
  bool hasTime = false;
};

/// A number of months, or of seconds. Each `type` below is one of ODBC's SQL_INTERVAL_ codes.
struct Interval {
  /// Takes an interval literal, or the bare fields of the type. Throws 22018.
  static Interval parse(std::string_view text, int type);
  static Interval of(const SQL_INTERVAL_STRUCT& fields, int type, int fractionDigits);

  /// These two are for types with one field. They throw 07006 for others.
  static Interval of(const Decimal& count, int type);
  Decimal toCount(int type) const;

  static bool isType(int type);
  static bool countsMonths(int type);

  /// Throws 22015 if the leading field has too many digits.
  SQL_INTERVAL_STRUCT toStruct(int type, int leadingDigits, int fractionDigits) const;
  bool isTruncatedBy(int type, int fractionDigits) const;

  /// The literal, as YEAR TO MONTH or DAY TO SECOND.
  std::string format() const;

  bool inMonths = false;
  bool negative = false;
  uint64_t amount = 0;
  uint32_t nanos = 0;
};

}  // namespace skep
