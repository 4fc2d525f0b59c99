#include "fixture.h"

TEST_CASE_FIXTURE(Fixture, "an array of parameters inserts the rows that are not ignored") {
  run("CREATE TEMPORARY TABLE odbc_arrays (id INT, name STRING)");
  std::array<SQLINTEGER, 4> ids{1, 2, 3, 4};
  std::array<std::array<char, 8>, 4> names{{{"it's"}, {"skipped"}, {""}, {"${x}\\"}}};
  std::array<SQLLEN, 4> lengths{SQL_NTS, SQL_NTS, SQL_NULL_DATA, 5};
  std::array<SQLUSMALLINT, 4> operations{SQL_PARAM_PROCEED, SQL_PARAM_IGNORE};
  std::array<SQLUSMALLINT, 4> statuses{};
  SQLULEN processed = 0;
  set(SQL_ATTR_PARAMSET_SIZE, number(4));
  set(SQL_ATTR_PARAM_OPERATION_PTR, operations.data());
  set(SQL_ATTR_PARAM_STATUS_PTR, statuses.data());
  set(SQL_ATTR_PARAMS_PROCESSED_PTR, &processed);
  require(SQLBindParameter(stmt, 1, SQL_PARAM_INPUT, SQL_C_SLONG, SQL_INTEGER, 0, 0, ids.data(), 0,
                           nullptr));
  require(SQLBindParameter(stmt, 2, SQL_PARAM_INPUT, SQL_C_CHAR, SQL_VARCHAR, 7, 0, names.data(),
                           sizeof names[0], lengths.data()));
  run("INSERT INTO odbc_arrays VALUES (?, ?)");
  SQLLEN inserted = 0;
  require(SQLRowCount(stmt, &inserted));
  CHECK(inserted == 3);
  CHECK(processed == 4);
  CHECK(statuses == std::array<SQLUSMALLINT, 4>{SQL_PARAM_SUCCESS, SQL_PARAM_UNUSED,
                                                SQL_PARAM_SUCCESS, SQL_PARAM_SUCCESS});
  run("SELECT concat(id, '=', nvl(name, 'null')) FROM odbc_arrays");
  CHECK(values() == "1=it's;3=null;4=${x}\\;");
}

TEST_CASE_FIXTURE(Fixture, "a query has one result for each row of its parameters") {
  struct Row {
    double unused;
    SQLINTEGER value;
  };
  std::array<Row, 3> rows{{{0, 1}, {0, 20}, {0, 300}}};
  SQLLEN offset = sizeof(Row);
  set(SQL_ATTR_PARAMSET_SIZE, number(2));
  set(SQL_ATTR_PARAM_BIND_TYPE, number(sizeof(Row)));
  set(SQL_ATTR_PARAM_BIND_OFFSET_PTR, &offset);
  require(SQLBindParameter(stmt, 1, SQL_PARAM_INPUT, SQL_C_SLONG, SQL_INTEGER, 0, 0, &rows[0].value,
                           0, nullptr));
  run("SELECT ? + 1");
  SQLINTEGER first = 0;
  require(SQLFetch(stmt));
  CHECK(get(1, SQL_C_SLONG, &first) == "ok");
  CHECK(first == 21);
  require(SQLMoreResults(stmt));
  CHECK(values() == "301;");
}

TEST_CASE_FIXTURE(Fixture, "a parameter is sent in pieces") {
  SQLLEN later = SQL_DATA_AT_EXEC;
  require(SQLPrepare(stmt, text("SELECT ?"), SQL_NTS));
  CHECK(outcome(SQLExecute(stmt)) == "07002");
  require(SQLBindParameter(stmt, 1, SQL_PARAM_INPUT, SQL_C_WCHAR, SQL_WLONGVARCHAR, 0, 0, number(7),
                           0, &later));
  REQUIRE(SQLExecute(stmt) == SQL_NEED_DATA);
  SQLPOINTER token = nullptr;
  REQUIRE(SQLParamData(stmt, &token) == SQL_NEED_DATA);
  CHECK(token == number(7));
  std::u16string value = u"a😀b";
  require(SQLPutData(stmt, value.data(), 4));
  require(SQLPutData(stmt, &value[2], SQL_NTS));
  require(SQLParamData(stmt, &token));
  CHECK(values() == "a😀b;");
}
