// The tests in this folder call the driver through the driver manager. ODBC_CONNECTION names the
// driver and a server, which may be Hive unless a test is in the suite "skep".
#pragma once

#include <doctest/doctest.h>

#include <array>
#include <cstdlib>
#include <ostream>
#include <string>

#include "base/odbc.h"

inline SQLCHAR* text(const char* value) {
  return reinterpret_cast<SQLCHAR*>(const_cast<char*>(value));
}

inline SQLPOINTER number(SQLLEN value) { return reinterpret_cast<SQLPOINTER>(value); }

/// A connection, and one statement on it.
struct Fixture {
  explicit Fixture(SQLLEN version = SQL_OV_ODBC3_80) {
    SQLAllocHandle(SQL_HANDLE_ENV, nullptr, &env);
    SQLSetEnvAttr(env, SQL_ATTR_ODBC_VERSION, number(version), 0);
    SQLAllocHandle(SQL_HANDLE_DBC, env, &dbc);
    REQUIRE(SQLDriverConnect(dbc, nullptr, text(std::getenv("ODBC_CONNECTION")), SQL_NTS, nullptr,
                             0, nullptr, 0) == SQL_SUCCESS);
    SQLAllocHandle(SQL_HANDLE_STMT, dbc, &stmt);
  }
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;
  ~Fixture() {
    SQLDisconnect(dbc);
    SQLFreeHandle(SQL_HANDLE_DBC, dbc);
    SQLFreeHandle(SQL_HANDLE_ENV, env);
  }

  std::string diagnostic(SQLSMALLINT field) const {
    std::array<char, 1024> value{};
    SQLGetDiagField(SQL_HANDLE_STMT, stmt, 1, field, value.data(), value.size(), nullptr);
    return value.data();
  }

  /// "ok", "no data", or the SQLSTATE of the statement's call that returned the code.
  std::string outcome(SQLRETURN code) const {
    return code == SQL_SUCCESS   ? "ok"
           : code == SQL_NO_DATA ? "no data"
                                 : diagnostic(SQL_DIAG_SQLSTATE);
  }

  void require(SQLRETURN code) const {
    REQUIRE_MESSAGE(code == SQL_SUCCESS, diagnostic(SQL_DIAG_MESSAGE_TEXT));
  }

  void run(const char* sql) const {
    SQLFreeStmt(stmt, SQL_CLOSE);
    require(SQLExecDirect(stmt, text(sql), SQL_NTS));
  }

  void set(SQLINTEGER attribute, SQLPOINTER value) const {
    require(SQLSetStmtAttr(stmt, attribute, value, 0));
  }

  std::string get(int column, int type, void* out, SQLLEN size = 0) const {
    return outcome(SQLGetData(stmt, column, type, out, size, nullptr));
  }

  /// One column of the remaining rows, each value followed by a semicolon.
  std::string values(int column = 1) const {
    std::string all;
    while (SQLFetch(stmt) == SQL_SUCCESS) {
      std::array<char, 256> value{};
      SQLLEN length = 0;
      require(SQLGetData(stmt, column, SQL_C_CHAR, value.data(), value.size(), &length));
      all.append(length == SQL_NULL_DATA ? "NULL" : value.data()).append(";");
    }
    SQLFreeStmt(stmt, SQL_CLOSE);
    return all;
  }

  SQLLEN attributeOf(int column, SQLUSMALLINT field) const {
    SQLLEN value = 0;
    require(SQLColAttribute(stmt, column, field, nullptr, 0, nullptr, &value));
    return value;
  }

  SQLHDESC descriptor(SQLINTEGER which) const {
    SQLHDESC handle = nullptr;
    require(SQLGetStmtAttr(stmt, which, &handle, 0, nullptr));
    return handle;
  }

  SQLHANDLE env{}, dbc{}, stmt{};
};
