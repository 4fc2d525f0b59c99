#include "convert/to_c.h"

#include <array>
#include <cmath>

#include "convert/temporal.h"
#include "outcome.h"

using namespace skep;

namespace {

std::string describeLoss(Loss loss) {
  return loss == Loss::None ? "" : loss == Loss::Fraction ? " 01S07" : " 01004";
}

/// The converted value as `show` words it, with any warning, or else the error's SQLSTATE.
template <class T, class Show>
std::string converted(HiveType from, const Cell& cell, int cType, Show show) {
  return outcomeOf([&] {
    T value{};
    Target target{cType, reinterpret_cast<char*>(&value), sizeof value, 5, 2, 2};
    const Loss loss = chooseConverter(from, cType)(cell, target);
    return show(value) + describeLoss(loss);
  });
}

template <class T>
std::string asNumber(HiveType from, const Cell& cell, int cType) {
  return converted<T>(from, cell, cType, [](T value) { return std::to_string(value); });
}

template <size_t Capacity>
std::string asText(HiveType from, const Cell& cell) {
  return converted<std::array<char, Capacity>>(
      from, cell, SQL_C_CHAR, [](const auto& text) { return std::string(text.data()); });
}

Cell textCell(std::string_view text) { return {0, 0, text}; }

}  // namespace

TEST_CASE("an integer keeps its range, and reports a lost fraction") {
  using enum HiveType;
  CHECK(asNumber<int8_t>(Int, {-128, 0, {}}, SQL_C_STINYINT) == "-128");
  CHECK(asNumber<int8_t>(Int, {128, 0, {}}, SQL_C_STINYINT) == "22003");
  CHECK(asNumber<uint32_t>(Int, {-1, 0, {}}, SQL_C_ULONG) == "22003");
  CHECK(asNumber<uint8_t>(Int, {2, 0, {}}, SQL_C_BIT) == "22003");
  CHECK(asNumber<int32_t>(Double, {0, -1.9, {}}, SQL_C_SLONG) == "-1 01S07");
  CHECK(asNumber<int64_t>(Double, {0, 0x1p63, {}}, SQL_C_SBIGINT) == "22003");
  CHECK(asNumber<int64_t>(Double, {0, std::nan(""), {}}, SQL_C_SBIGINT) == "22003");
  CHECK(asNumber<int64_t>(Decimal, textCell("-9223372036854775808"), SQL_C_SBIGINT) ==
        "-9223372036854775808");
  CHECK(asNumber<int32_t>(String, textCell(" 1e3 "), SQL_C_SLONG) == "1000");
  CHECK(asNumber<int32_t>(String, textCell("1x"), SQL_C_SLONG) == "22018");
  CHECK(asNumber<int32_t>(Date, textCell("2024-01-01"), SQL_C_SLONG) == "07006");
  CHECK(asNumber<float>(Double, {0, 1e39, {}}, SQL_C_FLOAT) == "22003");
}

TEST_CASE("only text and fractions may be cut") {
  using enum HiveType;
  CHECK(asText<4>(String, textCell("abcd")) == "abc 01004");
  CHECK(asText<4>(Int, {1234, 0, {}}) == "22003");
  CHECK(asText<5>(Decimal, textCell("12.345")) == "12.3 01004");
  CHECK(asText<10>(Date, textCell("2024-01-01")) == "22003");
  CHECK(asText<9>(Float, {0, 0.1, {}}) == "0.1");
  CHECK(asText<9>(Binary, textCell("\x01\xAB")) == "01AB");
}

TEST_CASE("a numeric struct takes the descriptor's precision and scale") {
  const auto numeric = [](std::string_view text) {
    return converted<SQL_NUMERIC_STRUCT>(
        HiveType::Decimal, textCell(text), SQL_C_NUMERIC, [](const SQL_NUMERIC_STRUCT& number) {
          return Decimal::of(number, number.scale).format(number.scale);
        });
  };
  CHECK(numeric("-123.4") == "-123.40");
  CHECK(numeric("0.129") == "0.12 01S07");
  CHECK(numeric("1000") == "22003");
}

TEST_CASE("dates, times and intervals convert from their text") {
  using enum HiveType;
  const auto day = [](HiveType from, std::string_view text) {
    return converted<SQL_DATE_STRUCT>(from, textCell(text), SQL_C_TYPE_DATE,
                                      [](auto date) { return std::to_string(date.day); });
  };
  CHECK(day(Timestamp, "2024-02-29 00:00:01") == "29 01S07");
  CHECK(day(TimestampLocalZone, "2024-02-29 00:00:00.0 UTC") == "29");
  CHECK(day(String, "2023-02-29") == "22007");
  CHECK(day(String, "12:00:00") == "22018");
  const auto hours = [](std::string_view text) {
    return converted<SQL_INTERVAL_STRUCT>(
        IntervalDayTime, textCell(text), SQL_C_INTERVAL_HOUR,
        [](auto interval) { return std::to_string(interval.intval.day_second.hour); });
  };
  CHECK(hours("1 02:03:00.000000000") == "26 01S07");
  CHECK(hours("5 00:00:00.000000000") == "22015");
}
