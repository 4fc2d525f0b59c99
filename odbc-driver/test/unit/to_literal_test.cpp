#include "convert/to_literal.h"

#include <cmath>

#include "outcome.h"

using namespace skep;

namespace {

std::string textLiteral(std::string_view text, int sqlType, SQLLEN size = 0) {
  return outcomeOf([&] { return toLiteral(text, {SQL_C_CHAR, 0, 0, sqlType, size}); });
}

template <class T>
std::string literalOf(const T& value, int cType, int sqlType) {
  const std::string_view bytes(reinterpret_cast<const char*>(&value), sizeof value);
  return outcomeOf([&] { return toLiteral(bytes, {cType, 6, 0, sqlType, 0}); });
}

}  // namespace

TEST_CASE("nothing in a text can end its literal or name a variable") {
  CHECK(textLiteral({"'\\${x}\0\né", 10}, SQL_VARCHAR) ==
        R"('\u0027\u005C\u0024{x}\u0000\u000Aé')");
  for (const int type : {SQL_INTEGER, SQL_DECIMAL, SQL_DOUBLE, SQL_BIT, SQL_TYPE_DATE,
                         SQL_TYPE_TIMESTAMP, SQL_VARBINARY, SQL_INTERVAL_DAY}) {
    CHECK(textLiteral("1 OR 1=1", type) == "22018");
  }
}

TEST_CASE("a text's size is counted in characters") {
  CHECK(textLiteral("é😀", SQL_VARCHAR, 2) == "'é😀'");
  CHECK(textLiteral("abc", SQL_VARCHAR, 2) == "22001");
  CHECK(textLiteral("abc", SQL_LONGVARCHAR, 2) == "'abc'");
}

TEST_CASE("a number must fit its SQL type") {
  CHECK(textLiteral(" -128 ", SQL_TINYINT) == "-128");
  CHECK(textLiteral("128", SQL_TINYINT) == "22003");
  CHECK(literalOf(UINT64_MAX, SQL_C_UBIGINT, SQL_BIGINT) == "22003");
  CHECK(literalOf(UINT64_MAX, SQL_C_UBIGINT, SQL_DECIMAL) == "18446744073709551615BD");
  CHECK(textLiteral("1.50e-1", SQL_DECIMAL) == "0.150BD");
  CHECK(textLiteral("1e38", SQL_DECIMAL) == "22003");
  CHECK(textLiteral("2", SQL_BIT) == "22003");
  CHECK(literalOf(1e39, SQL_C_DOUBLE, SQL_REAL) == "22003");
  CHECK(literalOf(0.1F, SQL_C_FLOAT, SQL_DOUBLE) == "0.1D");
  CHECK(literalOf(std::nan(""), SQL_C_DOUBLE, SQL_DOUBLE) == "CAST('NaN' AS DOUBLE)");
  CHECK(literalOf(SQL_NUMERIC_STRUCT{5, 2, 0, {0x39, 0x30}}, SQL_C_NUMERIC, SQL_NUMERIC) ==
        "-123.45BD");
}

TEST_CASE("dates, times and intervals are checked") {
  const SQL_TIMESTAMP_STRUCT moment{2024, 2, 29, 1, 2, 3, 4000};
  CHECK(literalOf(moment, SQL_C_TYPE_TIMESTAMP, SQL_TYPE_TIMESTAMP) ==
        "TIMESTAMP '2024-02-29 01:02:03.000004'");
  CHECK(literalOf(moment, SQL_C_TYPE_TIMESTAMP, SQL_TYPE_DATE) == "22008");
  CHECK(literalOf(moment, SQL_C_TYPE_TIMESTAMP, SQL_INTEGER) == "07006");
  CHECK(literalOf(SQL_DATE_STRUCT{2023, 2, 29}, SQL_C_TYPE_DATE, SQL_TYPE_DATE) == "22007");
  CHECK(textLiteral("{d '0001-01-01'}", SQL_TYPE_DATE) == "DATE '0001-01-01'");
  CHECK(literalOf(int32_t{-14}, SQL_C_SLONG, SQL_INTERVAL_MONTH) ==
        "INTERVAL '-1-02' YEAR TO MONTH");
}
