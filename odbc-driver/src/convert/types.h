// ODBC's SQL and C types, and how Hive's types are described in them.
#pragma once

#include "base/odbc.h"
#include "hive/column.h"

namespace skep {

/// The choices that a connection makes in describing types.
struct TypeStyle {
  bool wide = true;
  bool odbc2 = false;
  SQLLEN stringLength = 0;
  bool sizesInBytes = false;
};

struct SqlType {
  static SqlType of(const Column& column, const TypeStyle& style);

  SQLSMALLINT code;
  const char* name;
  SQLLEN size;
  SQLSMALLINT digits;
  SQLLEN displaySize;
  SQLLEN octets;

  const char* literalPrefix() const;
  const char* literalSuffix() const;
};

bool isCharacterType(SQLLEN type);
bool isBinaryType(SQLLEN type);
bool isNumberType(SQLLEN type);
bool isDateTimeType(SQLLEN type);

/// Turns ODBC 2's codes for dates and times into ODBC 3's.
SQLSMALLINT modernType(SQLLEN type);

/// SQL_DESC_TYPE and SQL_DESC_DATETIME_INTERVAL_CODE.
SQLSMALLINT verboseType(SQLLEN type);
SQLSMALLINT subtypeCode(SQLLEN type);

/// What SQL_C_DEFAULT stands for. Throws HY004 for an unknown SQL type.
SQLSMALLINT defaultCType(SQLLEN sqlType);

/// Zero for text and binary. Throws HY003 for an unknown C type.
SQLLEN cTypeSize(SQLLEN cType);

}  // namespace skep
