#include "fixture.h"

TEST_CASE_FIXTURE(Fixture, "a prepared statement is described and not run") {
  require(SQLPrepare(
      stmt, text("SELECT assert_true(rand() < 0), 1.25BD, CAST(? AS VARCHAR(7)) AS `é` LIMIT ?"),
      SQL_NTS));
  CHECK(attributeOf(2, SQL_DESC_CONCISE_TYPE) == SQL_DECIMAL);
  CHECK(attributeOf(2, SQL_DESC_SCALE) == 2);
  std::array<SQLWCHAR, 4> name{};
  SQLULEN size = 0;
  require(SQLDescribeColW(stmt, 3, name.data(), name.size(), nullptr, nullptr, &size, nullptr,
                          nullptr));
  CHECK(name == std::array<SQLWCHAR, 4>{u'é'});
  CHECK(size == 7);
  CHECK(attributeOf(3, SQL_DESC_OCTET_LENGTH) == 28);

  require(SQLPrepare(stmt, text("CREATE TABLE odbc_never (a INT)"), SQL_NTS));
  SQLSMALLINT columns = -1;
  require(SQLNumResultCols(stmt, &columns));
  CHECK(columns == 0);
  require(SQLPrepare(stmt, text("SELECT * FROM odbc_never"), SQL_NTS));
  CHECK(outcome(SQLNumResultCols(stmt, &columns)) == "42S02");
}

TEST_CASE_FIXTURE(Fixture, "conversions report what they lose") {
  run("SELECT 300, 258.5BD, 'x', NULL, DATE '2024-01-01', INTERVAL '1-2' YEAR TO MONTH");
  require(SQLFetch(stmt));
  SQLINTEGER integer = 0;
  SQL_INTERVAL_STRUCT interval{};
  CHECK(get(1, SQL_C_STINYINT, &integer) == "22003");
  CHECK(get(2, SQL_C_SLONG, &integer) == "01S07");
  CHECK(integer == 258);
  CHECK(get(3, SQL_C_SLONG, &integer) == "22018");
  CHECK(get(4, SQL_C_SLONG, &integer) == "22002");
  CHECK(get(5, SQL_C_SLONG, &integer) == "07006");
  CHECK(get(6, SQL_C_INTERVAL_MONTH, &interval) == "ok");
  CHECK(interval.intval.year_month.month == 14);
}

TEST_CASE_FIXTURE(Fixture, "a value is read in pieces") {
  run("SELECT 'a😀b', 'a😀b'");
  require(SQLFetch(stmt));
  std::array<char, 8> narrow{};
  SQLLEN left = 0;
  CHECK(outcome(SQLGetData(stmt, 1, SQL_C_CHAR, narrow.data(), 4, &left)) == "01004");
  CHECK(left == 6);
  CHECK(get(1, SQL_C_CHAR, &narrow[3], 4) == "ok");
  CHECK(get(1, SQL_C_CHAR, narrow.data(), 4) == "no data");
  CHECK(std::string(narrow.data()) == "a😀b");
  std::array<char16_t, 5> wide{};
  CHECK(get(2, SQL_C_WCHAR, wide.data(), 7) == "01004");
  CHECK(get(2, SQL_C_WCHAR, &wide[2], 6) == "ok");
  CHECK((std::u16string(wide.data()) == u"a😀b"));
}

TEST_CASE_FIXTURE(Fixture, "rows are bound row-wise, with statuses and an offset") {
  struct Row {
    SQLSCHAR value;
    SQLLEN length;
  };
  std::array<Row, 5> rows{};
  std::array<SQLUSMALLINT, 4> statuses{};
  SQLLEN offset = sizeof(Row);
  set(SQL_ATTR_ROW_ARRAY_SIZE, number(4));
  set(SQL_ATTR_ROW_BIND_TYPE, number(sizeof(Row)));
  set(SQL_ATTR_ROW_BIND_OFFSET_PTR, &offset);
  set(SQL_ATTR_ROW_STATUS_PTR, statuses.data());
  require(SQLBindCol(stmt, 1, SQL_C_STINYINT, &rows[0].value, 0, &rows[0].length));
  run("SELECT explode(array(NULL, 999, 7))");
  CHECK(outcome(SQLFetchScroll(stmt, SQL_FETCH_NEXT, 0)) == "22003");
  CHECK(statuses == std::array<SQLUSMALLINT, 4>{SQL_ROW_SUCCESS, SQL_ROW_ERROR, SQL_ROW_SUCCESS,
                                                SQL_ROW_NOROW});
  CHECK(rows[0].length == 0);
  CHECK(rows[1].length == SQL_NULL_DATA);
  CHECK(rows[3].value == 7);
  CHECK(outcome(SQLFetch(stmt)) == "no data");
}

TEST_CASE_FIXTURE(Fixture, "rowsets that are bound by column span batches") {
  constexpr size_t kRows = 700;
  std::array<SQLINTEGER, kRows> positions{};
  std::array<std::array<char, 6>, kRows> texts{};
  SQLULEN fetched = 0;
  set(SQL_ATTR_ROW_ARRAY_SIZE, number(kRows));
  set(SQL_ATTR_ROWS_FETCHED_PTR, &fetched);
  set(SQL_ATTR_MAX_ROWS, number(2400));
  require(SQLBindCol(stmt, 1, SQL_C_SLONG, positions.data(), 0, nullptr));
  require(SQLBindCol(stmt, 2, SQL_C_CHAR, texts.data(), sizeof texts[0], nullptr));
  run("SELECT n, concat('é', n) FROM (SELECT posexplode(split(space(2499), ' ')) AS (n, s)) t");
  int right = 0;
  while (SQLFetch(stmt) == SQL_SUCCESS) {
    for (size_t row = 0; row < fetched; ++row) {
      right += positions[row] == right && texts[row].data() == "é" + std::to_string(right);
    }
  }
  CHECK(right == 700);
  CHECK(diagnostic(SQL_DIAG_SQLSTATE) == "01004");
  CHECK(std::string(texts[300].data()) == "é100");
  require(SQLSetPos(stmt, 301, SQL_POSITION, SQL_LOCK_NO_CHANGE));
  std::array<char, 8> whole{};
  CHECK(get(2, SQL_C_CHAR, whole.data(), whole.size()) == "ok");
  CHECK(std::string(whole.data()) == "é1000");
  SQLFetch(stmt);
  SQLFetch(stmt);
  CHECK(fetched == 300);
  CHECK(positions[299] == 2399);
}

TEST_CASE_FIXTURE(Fixture, "descriptors describe and bind columns") {
  run("SELECT -123.45BD AS price");
  std::array<SQLCHAR, 8> name{};
  SQLSMALLINT type = 0, subtype = 0, precision = 0, scale = 0, nullable = 0, length = 0;
  SQLLEN octets = 0;
  const auto describe = [&](SQLSMALLINT column) {
    return SQLGetDescRec(descriptor(SQL_ATTR_IMP_ROW_DESC), column, name.data(), name.size(),
                         &length, &type, &subtype, &octets, &precision, &scale, &nullable);
  };
  CHECK(describe(1) == SQL_SUCCESS);
  CHECK((type == SQL_DECIMAL && precision == 5 && scale == 2 && length == 5));
  CHECK(describe(2) == SQL_NO_DATA);
  CHECK(SQLSetDescField(descriptor(SQL_ATTR_IMP_ROW_DESC), 1, SQL_DESC_SCALE, number(1), 0) ==
        SQL_ERROR);

  SQLHDESC own = nullptr;
  SQLHDESC copy = nullptr;
  SQLAllocHandle(SQL_HANDLE_DESC, dbc, &own);
  SQLAllocHandle(SQL_HANDLE_DESC, dbc, &copy);
  SQL_NUMERIC_STRUCT price{};
  CHECK(SQLSetDescRec(own, 1, SQL_C_NUMERIC, 0, sizeof price, 9, 3, &price, nullptr, nullptr) ==
        SQL_SUCCESS);
  CHECK(SQLCopyDesc(own, copy) == SQL_SUCCESS);
  set(SQL_ATTR_APP_ROW_DESC, copy);
  require(SQLFetch(stmt));
  CHECK(price.val[0] + (price.val[1] << 8) + (price.val[2] << 16) == 123450);
  CHECK((price.sign == 0 && price.scale == 3));

  CHECK(SQLFreeHandle(SQL_HANDLE_DESC, copy) == SQL_SUCCESS);
  price = {};
  run("SELECT 1");
  require(SQLFetch(stmt));
  CHECK(price.val[0] == 0);
}

// This needs a driver manager, which the tests of the DLL lack.
#ifndef _WIN32
TEST_CASE("an ODBC 2 application gets its own types, states and rowsets") {
  Fixture old(SQL_OV_ODBC2);
  CHECK(old.outcome(SQLExecDirect(old.stmt, text("SELECT * FROM missing"), SQL_NTS)) == "S0002");
  old.run("SELECT explode(array(DATE '2024-02-28', DATE '2024-02-29'))");
  CHECK(old.attributeOf(1, SQL_COLUMN_TYPE) == SQL_DATE);
  std::array<SQL_DATE_STRUCT, 3> dates{};
  std::array<SQLUSMALLINT, 3> statuses{};
  SQLULEN fetched = 0;
  old.require(SQLSetStmtOption(old.stmt, SQL_ROWSET_SIZE, dates.size()));
  old.require(SQLBindCol(old.stmt, 1, SQL_C_DATE, dates.data(), 0, nullptr));
  old.require(SQLExtendedFetch(old.stmt, SQL_FETCH_NEXT, 0, &fetched, statuses.data()));
  CHECK((fetched == 2 && dates[1].day == 29));
}
#endif
