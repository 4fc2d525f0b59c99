#include <future>

#include "fixture.h"

namespace {

/// Cancels the statement from this thread until the call, on another, has returned.
template <class Call>
SQLRETURN whileCancelling(SQLHSTMT statement, Call call) {
  std::future<SQLRETURN> code = std::async(std::launch::async, call);
  while (code.wait_for(std::chrono::milliseconds(300)) != std::future_status::ready) {
    SQLCancel(statement);
  }
  return code.get();
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a compilation is cancelled" * doctest::test_suite("skep")) {
  // The compiler computes constants, and this one would take years.
  const char* endless = "SELECT repeat('a', 80) RLIKE '(.*a){40}b'";
  CHECK(outcome(whileCancelling(
            stmt, [&] { return SQLExecDirect(stmt, text(endless), SQL_NTS); })) == "HY008");
  run("SELECT 1");
  CHECK(values() == "1;");
}

TEST_CASE_FIXTURE(Fixture, "a statement can run again after a cancel between two fetches") {
  run("SELECT explode(split(space(4999), ' '))");
  require(SQLFetch(stmt));
  CHECK(std::async(std::launch::async, SQLCancel, stmt).get() == SQL_SUCCESS);
  CHECK(SQLFetch(stmt) == SQL_ERROR);
  require(SQLExecDirect(stmt, text("SELECT 1"), SQL_NTS));
  CHECK(values() == "1;");
}

TEST_CASE_FIXTURE(Fixture, "a reset connection has a new session") {
  run("SET hivevar:left=behind");
  CHECK(SQLSetConnectAttr(dbc, SQL_ATTR_RESET_CONNECTION, number(SQL_RESET_CONNECTION_YES), 0) ==
        SQL_SUCCESS);
  run("SELECT '${hivevar:left}'");
  CHECK(values() == "${hivevar:left};");
}

TEST_CASE_FIXTURE(Fixture, "SQLGetInfo answers every type of ODBC 3") {
  // The types that are left out are the driver manager's own, or have no meaning.
  for (const auto& [first, last] :
       {std::pair{6, 11}, {13, 75}, {77, 122}, {124, 172}, {10000, 10005}, {10021, 10025}}) {
    for (int type = first; type <= last; ++type) {
      CAPTURE(type);
      std::array<char, 8192> answer{};
      CHECK((type == SQL_DRIVER_HDESC || type == SQL_ODBC_VER || type == SQL_DM_VER ||
             SQLGetInfo(dbc, type, answer.data(), answer.size(), nullptr) == SQL_SUCCESS));
    }
  }
}

TEST_CASE_FIXTURE(Fixture, "SQLGetFunctions lists only what is there") {
  std::array<SQLUSMALLINT, SQL_API_ODBC3_ALL_FUNCTIONS_SIZE> functions{};
  CHECK(SQLGetFunctions(dbc, SQL_API_ODBC3_ALL_FUNCTIONS, functions.data()) == SQL_SUCCESS);
  CHECK(SQL_FUNC_EXISTS(functions.data(), SQL_API_SQLDESCRIBEPARAM));
  CHECK_FALSE(SQL_FUNC_EXISTS(functions.data(), SQL_API_SQLBULKOPERATIONS));
}
