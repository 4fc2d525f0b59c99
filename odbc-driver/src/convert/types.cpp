#include "convert/types.h"

#include "convert/temporal.h"

namespace skep {
namespace {

/// STRING and BINARY have no limit. Applications read a long type in pieces, whatever its size, but
/// some allocate this much for each row, so it cannot be Hive's 2 GB.
constexpr SQLLEN kLongSize = 1 << 20;
constexpr SQLLEN kBytesPerCharacter = 4;

SqlType textType(const char* name, SQLSMALLINT narrow, SQLSMALLINT wide, SQLLEN size,
                 const TypeStyle& style) {
  // The display size counts bytes too, since isql and its like cut UTF-8 text to that many.
  const SQLLEN bytes = size * kBytesPerCharacter;
  return {style.wide && !style.odbc2 ? wide : narrow,
          name,
          style.sizesInBytes ? bytes : size,
          0,
          bytes,
          bytes};
}

}  // namespace

SqlType SqlType::of(const Column& column, const TypeStyle& style) {
  const auto bounded = [&](const char* name, SQLLEN size) {
    return textType(name, SQL_VARCHAR, SQL_WVARCHAR, size, style);
  };
  const auto unbounded = [&](const char* name) {
    return style.stringLength > 0
               ? bounded(name, style.stringLength)
               : textType(name, SQL_LONGVARCHAR, SQL_WLONGVARCHAR, kLongSize, style);
  };
  const auto sizeOr = [&](SQLLEN most) { return column.size > 0 ? column.size : most; };
  const auto dated = [&](SQLSMALLINT old) { return style.odbc2 ? old : modernType(old); };
  switch (column.type) {
    case HiveType::Boolean: return {SQL_BIT, "BOOLEAN", 1, 0, 1, 1};
    case HiveType::Tinyint: return {SQL_TINYINT, "TINYINT", 3, 0, 4, 1};
    case HiveType::Smallint: return {SQL_SMALLINT, "SMALLINT", 5, 0, 6, 2};
    case HiveType::Int: return {SQL_INTEGER, "INT", 10, 0, 11, 4};
    case HiveType::Bigint: return {SQL_BIGINT, "BIGINT", 19, 0, 20, 8};
    case HiveType::Float: return {SQL_REAL, "FLOAT", 7, 0, 15, 4};
    case HiveType::Double: return {SQL_DOUBLE, "DOUBLE", 15, 0, 24, 8};
    case HiveType::Decimal: {
      const SQLLEN size = sizeOr(kMaxDecimalDigits);
      // The text has a sign and a point, and a zero before the point if no other digit is there.
      const SQLLEN width = size + (column.scale == size ? 3 : 2);
      return {SQL_DECIMAL, "DECIMAL", size, static_cast<SQLSMALLINT>(column.scale), width, width};
    }
    case HiveType::Date: return {dated(SQL_DATE), "DATE", 10, 0, 10, sizeof(SQL_DATE_STRUCT)};
    case HiveType::Timestamp:
      return {dated(SQL_TIMESTAMP), "TIMESTAMP", 29, 9, 29, sizeof(SQL_TIMESTAMP_STRUCT)};
    case HiveType::Binary:
      return {SQL_LONGVARBINARY, "BINARY", kLongSize, 0, 2 * kLongSize, kLongSize};
    case HiveType::Char: return textType("CHAR", SQL_CHAR, SQL_WCHAR, sizeOr(255), style);
    case HiveType::Varchar: return bounded("VARCHAR", sizeOr(65535));
    case HiveType::Void: return bounded("VOID", 1);
    // Few applications can read ODBC's interval types, so these are text that converts to them.
    case HiveType::IntervalYearMonth: return bounded("INTERVAL_YEAR_MONTH", 16);
    case HiveType::IntervalDayTime: return bounded("INTERVAL_DAY_TIME", 32);
    case HiveType::TimestampLocalZone: return bounded("TIMESTAMP WITH LOCAL TIME ZONE", 80);
    case HiveType::Array: return unbounded("ARRAY");
    case HiveType::Map: return unbounded("MAP");
    case HiveType::Struct: return unbounded("STRUCT");
    case HiveType::Union: return unbounded("UNIONTYPE");
    default: return unbounded("STRING");
  }
}

const char* SqlType::literalPrefix() const {
  return isBinaryType(code) ? "unhex('" : literalSuffix();
}

const char* SqlType::literalSuffix() const {
  return isBinaryType(code) ? "')" : isCharacterType(code) || isDateTimeType(code) ? "'" : "";
}

bool isCharacterType(SQLLEN type) {
  return type == SQL_CHAR || type == SQL_VARCHAR || type == SQL_LONGVARCHAR || type == SQL_WCHAR ||
         type == SQL_WVARCHAR || type == SQL_WLONGVARCHAR;
}

bool isBinaryType(SQLLEN type) { return type <= SQL_BINARY && type >= SQL_LONGVARBINARY; }

bool isNumberType(SQLLEN type) {
  return (type >= SQL_NUMERIC && type <= SQL_DOUBLE) || type == SQL_TINYINT || type == SQL_BIGINT;
}

bool isDateTimeType(SQLLEN type) {
  return modernType(type) >= SQL_TYPE_DATE && modernType(type) <= SQL_TYPE_TIMESTAMP;
}

SQLSMALLINT modernType(SQLLEN type) {
  const bool old = type >= SQL_DATE && type <= SQL_TIMESTAMP;
  return static_cast<SQLSMALLINT>(old ? type - SQL_DATE + SQL_TYPE_DATE : type);
}

SQLSMALLINT verboseType(SQLLEN type) {
  return isDateTimeType(type)                 ? SQL_DATETIME
         : Interval::isType(modernType(type)) ? SQL_INTERVAL
                                              : modernType(type);
}

SQLSMALLINT subtypeCode(SQLLEN type) {
  const int code = modernType(type);
  return static_cast<SQLSMALLINT>(isDateTimeType(code) ? code - SQL_TYPE_DATE + SQL_CODE_DATE
                                  : Interval::isType(code)
                                      ? code - SQL_INTERVAL_YEAR + SQL_CODE_YEAR
                                      : 0);
}

SQLSMALLINT defaultCType(SQLLEN sqlType) {
  if (subtypeCode(sqlType) != 0) {
    return modernType(sqlType);
  }
  switch (sqlType) {
    case SQL_CHAR:
    case SQL_VARCHAR:
    case SQL_LONGVARCHAR:
    case SQL_DECIMAL:
    case SQL_NUMERIC: return SQL_C_CHAR;
    case SQL_WCHAR:
    case SQL_WVARCHAR:
    case SQL_WLONGVARCHAR: return SQL_C_WCHAR;
    case SQL_BINARY:
    case SQL_VARBINARY:
    case SQL_LONGVARBINARY: return SQL_C_BINARY;
    case SQL_BIT: return SQL_C_BIT;
    case SQL_TINYINT: return SQL_C_STINYINT;
    case SQL_SMALLINT: return SQL_C_SSHORT;
    case SQL_INTEGER: return SQL_C_SLONG;
    case SQL_BIGINT: return SQL_C_SBIGINT;
    case SQL_REAL: return SQL_C_FLOAT;
    case SQL_FLOAT:
    case SQL_DOUBLE: return SQL_C_DOUBLE;
    case SQL_GUID: return SQL_C_GUID;
    default: throw Error("HY004", "There is no SQL type " + std::to_string(sqlType));
  }
}

SQLLEN cTypeSize(SQLLEN cType) {
  switch (modernType(cType)) {
    case SQL_C_CHAR:
    case SQL_C_WCHAR:
    case SQL_C_BINARY:
    case SQL_C_DEFAULT: return 0;
    case SQL_C_BIT:
    case SQL_C_TINYINT:
    case SQL_C_STINYINT:
    case SQL_C_UTINYINT: return 1;
    case SQL_C_SHORT:
    case SQL_C_SSHORT:
    case SQL_C_USHORT: return 2;
    case SQL_C_LONG:
    case SQL_C_SLONG:
    case SQL_C_ULONG:
    case SQL_C_FLOAT: return 4;
    case SQL_C_SBIGINT:
    case SQL_C_UBIGINT:
    case SQL_C_DOUBLE: return 8;
    case SQL_C_NUMERIC: return sizeof(SQL_NUMERIC_STRUCT);
    case SQL_C_TYPE_DATE:
    case SQL_C_TYPE_TIME:
      static_assert(sizeof(SQL_DATE_STRUCT) == sizeof(SQL_TIME_STRUCT));
      return sizeof(SQL_DATE_STRUCT);
    case SQL_C_TYPE_TIMESTAMP:
    case SQL_C_GUID:
      static_assert(sizeof(SQL_TIMESTAMP_STRUCT) == sizeof(SQLGUID));
      return sizeof(SQLGUID);
    default:
      if (!Interval::isType(modernType(cType))) {
        throw Error("HY003", "There is no C type " + std::to_string(cType));
      }
      return sizeof(SQL_INTERVAL_STRUCT);
  }
}

}  // namespace skep
