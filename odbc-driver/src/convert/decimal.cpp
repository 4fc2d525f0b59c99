#include "convert/decimal.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace skep {
namespace {

std::string_view withoutPlus(std::string_view text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

template <class Real>
std::string shortestText(Real value) {
  if (!std::isfinite(value)) {
    return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
  }
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
  constexpr int64_t kMaxExponent = 100'000;
  Decimal number;
  text = withoutPlus(trim(text));
  number.negative_ = text.starts_with('-');
  text.remove_prefix(number.negative_ ? 1 : 0);
  if (const size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    const auto exponent = parseInteger(withoutPlus(text.substr(e + 1)));
    if (!exponent) {
      throw invalidText("number");
    }
    number.exponent_ = std::clamp(*exponent, -kMaxExponent, kMaxExponent);
    text = text.substr(0, e);
  }
  bool afterPoint = false;
  for (const char c : text) {
    if (c == '.' && !afterPoint) {
      afterPoint = true;
    } else if (!isDigit(c)) {
      throw invalidText("number");
    } else {
      number.digits_.append(c != '0' || !number.digits_.empty() ? 1 : 0, c);
      number.exponent_ -= afterPoint ? 1 : 0;
    }
  }
  if (text.empty() || text == ".") {
    throw invalidText("number");
  }
  return number;
}

Decimal Decimal::of(const SQL_NUMERIC_STRUCT& number, int scale) {
  Decimal result;
  result.negative_ = number.sign == 0;
  result.exponent_ = -scale;
  auto bytes = std::to_array(number.val);
  while (bytes != decltype(bytes){}) {
    unsigned remainder = 0;
    for (size_t i = bytes.size(); i-- > 0;) {
      remainder = remainder << 8 | bytes[i];
      bytes[i] = static_cast<SQLCHAR>(remainder / 10);
      remainder %= 10;
    }
    result.digits_.insert(0, 1, static_cast<char>('0' + remainder));
  }
  return result;
}

int64_t Decimal::wholeDigits() const {
  return digits_.empty() ? 0 : std::max<int64_t>(0, std::ssize(digits_) + exponent_);
}

int Decimal::digitAt(int64_t power) const {
  const int64_t index = std::ssize(digits_) - 1 - (power - exponent_);
  return index >= 0 && index < std::ssize(digits_) ? digits_[index] - '0' : 0;
}

bool Decimal::hasDigitsBeyond(int64_t places) const {
  const int64_t kept = std::max<int64_t>(0, std::ssize(digits_) + exponent_ + places);
  return digits_.find_first_not_of('0', kept) != std::string::npos;
}

uint64_t Decimal::wholePart() const {
  uint64_t value = 0;
  for (int64_t power = wholeDigits() - 1; power >= 0; --power) {
    if (value > (UINT64_MAX - digitAt(power)) / 10) {
      throw outOfRange();
    }
    value = value * 10 + digitAt(power);
  }
  return value;
}

uint32_t Decimal::nanos() const {
  uint32_t value = 0;
  for (int power = -1; power >= -9; --power) {
    value = value * 10 + digitAt(power);
  }
  return value;
}

SQL_NUMERIC_STRUCT Decimal::toStruct(int precision, int scale) const {
  if (wholeDigits() > 0 && wholeDigits() + scale > precision) {
    throw outOfRange();
  }
  SQL_NUMERIC_STRUCT number{
      static_cast<SQLCHAR>(precision), static_cast<SQLSCHAR>(scale), !isNegative(), {}};
  for (int64_t power = wholeDigits() - 1; power >= -scale; --power) {
    unsigned carry = digitAt(power);
    for (SQLCHAR& byte : number.val) {
      carry += byte * 10U;
      byte = static_cast<SQLCHAR>(carry);
      carry >>= 8;
    }
    if (carry != 0) {
      throw outOfRange();
    }
  }
  return number;
}

std::string Decimal::format(int64_t places) const {
  std::string text = isNegative() ? "-" : "";
  for (int64_t power = std::max<int64_t>(wholeDigits(), 1) - 1; power >= -places; --power) {
    text.append(power == -1 ? "." : "").push_back(static_cast<char>('0' + digitAt(power)));
  }
  return text;
}

double parseReal(std::string_view text) {
  text = withoutPlus(trim(text));
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    throw invalidText("number");
  }
  if (error != std::errc()) {
    throw outOfRange();
  }
  return value;
}

std::string formatReal(double value) { return shortestText(value); }
std::string formatReal(float value) { return shortestText(value); }

float narrowToFloat(double value) {
  const auto narrow = static_cast<float>(value);
  if (std::isinf(narrow) && std::isfinite(value)) {
    throw outOfRange();
  }
  return narrow;
}

}  // namespace skep
