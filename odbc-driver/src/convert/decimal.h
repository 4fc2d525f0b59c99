#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/odbc.h"

namespace skep {

inline Error outOfRange() { return {"22003", "Numeric value out of range"}; }

inline Error invalidText(const std::string& wanted) {
  return {"22018", "The text is not a valid " + wanted};
}

/// An exact number of any size: its digits, times ten to the power of its exponent.
class Decimal {
 public:
  /// Takes a sign, a point and an exponent. Throws 22018.
  static Decimal parse(std::string_view text);
  static Decimal of(const SQL_NUMERIC_STRUCT& number, int scale);

  bool isNegative() const { return negative_ && !digits_.empty(); }
  int64_t wholeDigits() const;
  int64_t scale() const { return exponent_ < 0 ? -exponent_ : 0; }

  /// Whether a digit other than zero lies beyond that many places after the point.
  bool hasDigitsBeyond(int64_t places) const;

  /// The magnitude without its fraction. Throws 22003.
  uint64_t wholePart() const;
  uint32_t nanos() const;

  /// Drops the digits beyond the scale. Throws 22003.
  SQL_NUMERIC_STRUCT toStruct(int precision, int scale) const;

  /// Without an exponent, and cut after that many places.
  std::string format(int64_t places) const;

 private:
  int digitAt(int64_t power) const;

  bool negative_ = false;
  std::string digits_;  ///< With no leading zero.
  int64_t exponent_ = 0;
};

/// These two spell NaN and the infinities as Hive does.
double parseReal(std::string_view text);
std::string formatReal(double value);
std::string formatReal(float value);

/// Throws 22003.
float narrowToFloat(double value);

}  // namespace skep
