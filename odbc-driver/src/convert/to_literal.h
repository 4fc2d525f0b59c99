// ODBC's conversions from C to SQL. The protocol has no parameters, so the result is a literal.
#pragma once

#include <string>
#include <string_view>

#include "base/odbc.h"

namespace skep {

/// What SQLDescribeParam says, with size 0, of a parameter whose type is unknown. A value that is
/// bound so keeps the type that it has in C.
constexpr SQLSMALLINT kUnknownParameterType = SQL_WVARCHAR;

struct ParameterType {
  int cType;
  int cPrecision;
  int cScale;
  int sqlType;
  SQLLEN size;
};

/// `bytes` holds the value of the C type. Nothing in it can change the statement around it.
std::string toLiteral(std::string_view bytes, const ParameterType& type);

std::string nullLiteral(int sqlType);

}  // namespace skep
