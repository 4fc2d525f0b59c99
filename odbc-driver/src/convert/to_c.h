// ODBC's conversions from SQL to C.
#pragma once

#include <string>

#include "base/odbc.h"
#include "hive/batch.h"

namespace skep {

enum class Loss { None, Truncated, Fraction };

/// How far SQLGetData has read a value.
struct Pieces {
  size_t offset = 0;
  std::string converted;  ///< Kept, so that a long value is converted only once.
};

/// An application's buffer for one value.
struct Target {
  int type = SQL_C_CHAR;
  char* data = nullptr;
  size_t capacity = 0;
  int precision = 0;
  int scale = 0;
  int leadingPrecision = 0;
  Pieces* pieces = nullptr;  ///< Null for a bound column.
  size_t length = 0;         ///< Set by the converter.
};

using Converter = Loss (*)(const Cell&, Target&);

/// Throws 07006 if ODBC allows no such conversion.
Converter chooseConverter(HiveType from, int cType);

}  // namespace skep
