// What only the C API reaches, through the driver manager. ODBC_CONNECTION names the server.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <cstdlib>
#include <string>

#include "base/odbc.h"

namespace {

SQLCHAR* text(const char* value) { return reinterpret_cast<SQLCHAR*>(const_cast<char*>(value)); }

struct Fixture {
  Fixture() {
    SQLAllocHandle(SQL_HANDLE_ENV, nullptr, &env);
    SQLSetEnvAttr(env, SQL_ATTR_ODBC_VERSION, SQLPOINTER(SQL_OV_ODBC3_80), 0);
    SQLAllocHandle(SQL_HANDLE_DBC, env, &dbc);
    REQUIRE(SQLDriverConnect(dbc, nullptr, text(std::getenv("ODBC_CONNECTION")), SQL_NTS, nullptr,
                             0, nullptr, 0) == SQL_SUCCESS);
    SQLAllocHandle(SQL_HANDLE_STMT, dbc, &stmt);
  }
  ~Fixture() {
    SQLDisconnect(dbc);
    SQLFreeHandle(SQL_HANDLE_DBC, dbc);
    SQLFreeHandle(SQL_HANDLE_ENV, env);
  }
  void run(const char* sql) { REQUIRE(SQLExecDirect(stmt, text(sql), SQL_NTS) == SQL_SUCCESS); }
  std::string get(int column, int type, void* out, SQLLEN size = 0) {
    char state[6] = "00000";
    SQLGetData(stmt, column, type, out, size, nullptr);
    SQLGetDiagRec(SQL_HANDLE_STMT, stmt, 1, text(state), nullptr, nullptr, 0, nullptr);
    return state;
  }
  SQLHANDLE env{}, dbc{}, stmt{};
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a prepared statement is described and not run") {
  SQLPrepare(stmt, text("SELECT assert_true(rand() < 0), 1.25BD LIMIT ?"), SQL_NTS);
  SQLSMALLINT type = 0, scale = 0;
  CHECK(SQLDescribeCol(stmt, 2, nullptr, 0, nullptr, &type, nullptr, &scale, nullptr) ==
        SQL_SUCCESS);
  CHECK((type == SQL_DECIMAL && scale == 2));
}

TEST_CASE_FIXTURE(Fixture, "conversions report what they lose") {
  run("SELECT 300, 258.5BD, 'x', '2023-02-30', NULL, DATE '2024-01-01', 'a😀b', INTERVAL '1-2' YEAR "
      "TO MONTH");
  SQLFetch(stmt);
  SQL_NUMERIC_STRUCT number{};
  char bytes[32];
  CHECK(get(1, SQL_C_STINYINT, bytes) == "22003");
  CHECK(get(2, SQL_C_NUMERIC, &number) == "01S07");
  CHECK(number.val[0] + 256 * number.val[1] == 258);
  CHECK(get(3, SQL_C_SLONG, bytes) == "22018");
  CHECK(get(4, SQL_C_TYPE_DATE, bytes) == "22007");
  CHECK(get(5, SQL_C_SLONG, bytes) == "22002");
  CHECK(get(6, SQL_C_SLONG, bytes) == "07006");
  CHECK(get(7, SQL_C_CHAR, bytes, 4) == "01004");
  CHECK(get(7, SQL_C_CHAR, bytes + 3, 4) == "00000");
  CHECK(std::string(bytes) == "a😀b");
  SQL_INTERVAL_STRUCT interval{};
  CHECK(get(8, SQL_C_INTERVAL_MONTH, &interval) == "00000");
  CHECK(interval.intval.year_month.month == 14);
}

TEST_CASE_FIXTURE(Fixture, "rows are bound row-wise, with statuses") {
  struct {
    SQLSCHAR n;
    SQLLEN length;
  } rows[4]{};
  SQLUSMALLINT statuses[4];
  SQLSetStmtAttr(stmt, SQL_ATTR_ROW_ARRAY_SIZE, SQLPOINTER(4), 0);
  SQLSetStmtAttr(stmt, SQL_ATTR_ROW_BIND_TYPE, SQLPOINTER(sizeof rows[0]), 0);
  SQLSetStmtAttr(stmt, SQL_ATTR_ROW_STATUS_PTR, statuses, 0);
  SQLBindCol(stmt, 1, SQL_C_STINYINT, &rows[0].n, 0, &rows[0].length);
  run("SELECT explode(array(NULL, 999, 7))");
  CHECK(SQLFetchScroll(stmt, SQL_FETCH_NEXT, 0) == SQL_SUCCESS_WITH_INFO);
  CHECK((rows[0].length == SQL_NULL_DATA && statuses[1] == SQL_ROW_ERROR && rows[2].n == 7 &&
         statuses[3] == SQL_ROW_NOROW));
  CHECK(SQLFetch(stmt) == SQL_NO_DATA);
}
