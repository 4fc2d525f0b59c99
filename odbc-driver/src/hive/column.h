#pragma once

#include <cstdint>
#include <string>

namespace skep {

/// The protocol's TTypeId.
enum class HiveType : uint8_t {
  Boolean,
  Tinyint,
  Smallint,
  Int,
  Bigint,
  Float,
  Double,
  String,
  Timestamp,
  Binary,
  Array,
  Map,
  Struct,
  Union,
  UserDefined,
  Decimal,
  Void,
  Date,
  Varchar,
  Char,
  IntervalYearMonth,
  IntervalDayTime,
  TimestampLocalZone,
};

constexpr int32_t kMaxDecimalDigits = 38;

struct Column {
  std::string name;
  HiveType type = HiveType::String;
  int32_t size = 0;  ///< The precision of a DECIMAL, or the length of a CHAR or VARCHAR.
  int32_t scale = 0;
  bool nullable = true;
};

}  // namespace skep
