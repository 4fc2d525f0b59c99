#include "convert/temporal.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/text.h"

namespace skep {
namespace {

constexpr int kNanoDigits = 9;

/// Reads the numbers and separators of a date, a time or an interval.
struct FieldScanner {
  std::string_view rest;
  const char* wanted;

  bool accept(char c) {
    const bool found = rest.starts_with(c);
    rest.remove_prefix(found ? 1 : 0);
    return found;
  }

  void require(bool condition) const {
    if (!condition) {
      throw invalidText(wanted);
    }
  }

  uint32_t number(size_t maxDigits) {
    uint32_t value = 0;
    size_t size = 0;
    for (; size < maxDigits && size < rest.size() && isDigit(rest[size]); ++size) {
      value = value * 10 + (rest[size] - '0');
    }
    require(size > 0);
    rest.remove_prefix(size);
    return value;
  }

  SQLUSMALLINT after(char separator) {
    require(accept(separator));
    return static_cast<SQLUSMALLINT>(number(2));
  }

  uint32_t fraction();
};

uint64_t powerOfTen(int64_t exponent) { return exponent <= 0 ? 1 : 10 * powerOfTen(exponent - 1); }

uint32_t FieldScanner::fraction() {
  if (!accept('.')) {
    return 0;
  }
  const auto before = std::ssize(rest);
  const uint32_t value = number(kNanoDigits);
  return static_cast<uint32_t>(value * powerOfTen(kNanoDigits - (before - std::ssize(rest))));
}

std::string fractionText(uint32_t nanos) {
  const std::string digits = zeroPadded(nanos, kNanoDigits);
  return nanos == 0 ? "" : "." + digits.substr(0, digits.find_last_not_of('0') + 1);
}

std::string_view insideQuotes(std::string_view text) {
  const size_t open = text.find('\'');
  const size_t close = text.rfind('\'');
  return open < close ? text.substr(open + 1, close - open - 1) : text;
}

enum Unit { kYear, kMonth, kDay, kHour, kMinute, kSecond };
constexpr std::array<uint64_t, 6> kUnitSizes = {12, 1, 86400, 3600, 60, 1};
constexpr std::array<char, 6> kSeparatorBefore = {0, '-', 0, ' ', ':', ':'};

struct Qualifier {
  int first;
  int last;
  std::string_view name;
};

/// In the order of ODBC's codes.
constexpr std::array<Qualifier, 13> kQualifiers = {{
    {kYear, kYear, "YEAR"},
    {kMonth, kMonth, "MONTH"},
    {kDay, kDay, "DAY"},
    {kHour, kHour, "HOUR"},
    {kMinute, kMinute, "MINUTE"},
    {kSecond, kSecond, "SECOND"},
    {kYear, kMonth, "YEAR TO MONTH"},
    {kDay, kHour, "DAY TO HOUR"},
    {kDay, kMinute, "DAY TO MINUTE"},
    {kDay, kSecond, "DAY TO SECOND"},
    {kHour, kMinute, "HOUR TO MINUTE"},
    {kHour, kSecond, "HOUR TO SECOND"},
    {kMinute, kSecond, "MINUTE TO SECOND"},
}};

const Qualifier& qualifierOf(int type) { return kQualifiers.at(type - SQL_INTERVAL_YEAR); }

uint64_t singleUnitSize(int type) {
  if (qualifierOf(type).first != qualifierOf(type).last) {
    throw Error("07006", "Only an interval with one field converts to or from a number");
  }
  return kUnitSizes[qualifierOf(type).first];
}

std::array<SQLUINTEGER*, 6> unitsOf(SQL_INTERVAL_STRUCT& fields) {
  auto& months = fields.intval.year_month;
  auto& time = fields.intval.day_second;
  return {&months.year, &months.month, &time.day, &time.hour, &time.minute, &time.second};
}

Error intervalOverflow() { return {"22015", "Interval field overflow"}; }

}  // namespace

DateTime DateTime::parse(std::string_view text) {
  text = trim(text);
  FieldScanner in{text.starts_with('{') ? insideQuotes(text) : text, "date or time"};
  DateTime value;
  SQL_TIMESTAMP_STRUCT& at = value.fields;
  const uint32_t first = in.number(4);
  value.hasDate = in.rest.starts_with('-');
  if (value.hasDate) {
    at.year = static_cast<SQLSMALLINT>(first);
    at.month = in.after('-');
    at.day = in.after('-');
  }
  value.hasTime = !value.hasDate || in.accept(' ') || in.accept('T');
  if (value.hasTime) {
    at.hour = static_cast<SQLUSMALLINT>(value.hasDate ? in.number(2) : first);
    at.minute = in.after(':');
    at.second = in.after(':');
    at.fraction = in.fraction();
  }
  in.require(in.rest.empty());
  value.validate();
  return value;
}

void DateTime::validate() const {
  using namespace std::chrono;
  const bool dateFits = fields.year >= 0 && fields.year <= 9999 && fields.month <= 12 &&
                        fields.day <= 31 &&
                        (year(fields.year) / month(fields.month) / day(fields.day)).ok();
  if ((hasDate && !dateFits) || fields.hour > 23 || fields.minute > 59 || fields.second > 59 ||
      fields.fraction > 999'999'999) {
    throw Error("22007", "There is no such date or time");
  }
}

bool DateTime::isMidnight() const {
  return fields.hour == 0 && fields.minute == 0 && fields.second == 0 && fields.fraction == 0;
}

SQL_TIMESTAMP_STRUCT DateTime::toTimestamp() const {
  using namespace std::chrono;
  SQL_TIMESTAMP_STRUCT result = fields;
  if (!hasDate) {
    const year_month_day today(floor<days>(system_clock::now()));
    result.year = static_cast<SQLSMALLINT>(int{today.year()});
    result.month = static_cast<SQLUSMALLINT>(unsigned{today.month()});
    result.day = static_cast<SQLUSMALLINT>(unsigned{today.day()});
  }
  return result;
}

std::string DateTime::format() const {
  const std::string date = zeroPadded(fields.year, 4) + "-" + zeroPadded(fields.month, 2) + "-" +
                           zeroPadded(fields.day, 2);
  const std::string time = zeroPadded(fields.hour, 2) + ":" + zeroPadded(fields.minute, 2) + ":" +
                           zeroPadded(fields.second, 2) + fractionText(fields.fraction);
  return !hasTime ? date : !hasDate ? time : date + " " + time;
}

bool Interval::isType(int type) {
  return type >= SQL_INTERVAL_YEAR && type <= SQL_INTERVAL_MINUTE_TO_SECOND;
}

bool Interval::countsMonths(int type) { return qualifierOf(type).last <= kMonth; }

Interval Interval::parse(std::string_view text, int type) {
  text = trim(text);
  FieldScanner in{insideQuotes(text), "interval"};
  Interval value;
  value.inMonths = countsMonths(type);
  const Qualifier* qualifier = &qualifierOf(type);
  if (in.rest.size() != text.size()) {
    const std::string_view name = trim(text.substr(text.rfind('\'') + 1));
    qualifier = std::find_if(kQualifiers.begin(), kQualifiers.end(),
                             [&](const Qualifier& q) { return equalsIgnoringCase(q.name, name); });
    in.require(qualifier != kQualifiers.end() && (qualifier->last <= kMonth) == value.inMonths);
    value.negative = contains(text.substr(0, text.find('\'')), "-");
  }
  value.negative ^= in.accept('-');
  value.amount = in.number(kNanoDigits) * kUnitSizes[qualifier->first];
  for (int unit = qualifier->first + 1; unit <= qualifier->last; ++unit) {
    const uint64_t part = in.after(kSeparatorBefore[unit]) * kUnitSizes[unit];
    in.require(part < kUnitSizes[unit - 1]);
    value.amount += part;
  }
  value.nanos = qualifier->last == kSecond ? in.fraction() : 0;
  in.require(in.rest.empty());
  return value;
}

Interval Interval::of(const SQL_INTERVAL_STRUCT& fields, int type, int fractionDigits) {
  SQL_INTERVAL_STRUCT copy = fields;
  const Qualifier& qualifier = qualifierOf(type);
  Interval value{countsMonths(type), fields.interval_sign != SQL_FALSE};
  for (int unit = qualifier.first; unit <= qualifier.last; ++unit) {
    value.amount += *unitsOf(copy)[unit] * kUnitSizes[unit];
  }
  if (qualifier.last == kSecond) {
    const uint64_t nanos =
        fields.intval.day_second.fraction * powerOfTen(kNanoDigits - fractionDigits);
    if (nanos >= powerOfTen(kNanoDigits)) {
      throw intervalOverflow();
    }
    value.nanos = static_cast<uint32_t>(nanos);
  }
  return value;
}

Interval Interval::of(const Decimal& count, int type) {
  const uint64_t unitSize = singleUnitSize(type);
  if (count.wholeDigits() > kNanoDigits) {
    throw intervalOverflow();
  }
  return {countsMonths(type), count.isNegative(), count.wholePart() * unitSize,
          type == SQL_INTERVAL_SECOND ? count.nanos() : 0};
}

Decimal Interval::toCount(int type) const {
  return Decimal::parse((negative ? "-" : "") + std::to_string(amount / singleUnitSize(type)) +
                        fractionText(nanos));
}

SQL_INTERVAL_STRUCT Interval::toStruct(int type, int leadingDigits, int fractionDigits) const {
  const Qualifier& qualifier = qualifierOf(type);
  if (amount / kUnitSizes[qualifier.first] >= powerOfTen(std::min(leadingDigits, kNanoDigits))) {
    throw intervalOverflow();
  }
  SQL_INTERVAL_STRUCT fields{};
  fields.intval.day_second = {};
  fields.interval_type = static_cast<SQLINTERVAL>(type - SQL_INTERVAL_YEAR + SQL_IS_YEAR);
  fields.interval_sign = negative ? SQL_TRUE : SQL_FALSE;
  uint64_t rest = amount;
  for (int unit = qualifier.first; unit <= qualifier.last; ++unit) {
    *unitsOf(fields)[unit] = static_cast<SQLUINTEGER>(rest / kUnitSizes[unit]);
    rest %= kUnitSizes[unit];
  }
  if (qualifier.last == kSecond) {
    fields.intval.day_second.fraction =
        static_cast<SQLUINTEGER>(nanos / powerOfTen(kNanoDigits - fractionDigits));
  }
  return fields;
}

bool Interval::isTruncatedBy(int type, int fractionDigits) const {
  const int last = qualifierOf(type).last;
  return amount % kUnitSizes[last] != 0 ||
         nanos % powerOfTen(kNanoDigits - (last == kSecond ? fractionDigits : 0)) != 0;
}

std::string Interval::format() const {
  const Qualifier& qualifier =
      qualifierOf(inMonths ? SQL_INTERVAL_YEAR_TO_MONTH : SQL_INTERVAL_DAY_TO_SECOND);
  std::string text = negative ? "INTERVAL '-" : "INTERVAL '";
  text += std::to_string(amount / kUnitSizes[qualifier.first]);
  for (int unit = qualifier.first + 1; unit <= qualifier.last; ++unit) {
    text +=
        kSeparatorBefore[unit] + zeroPadded(amount % kUnitSizes[unit - 1] / kUnitSizes[unit], 2);
  }
  return text.append(fractionText(nanos)).append("' ").append(qualifier.name);
}

}  // namespace skep
