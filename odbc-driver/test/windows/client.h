#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/odbc.h"

/// A connection with one statement, by the wide functions. A failure throws its diagnostic.
class Client {
 public:
  explicit Client(std::wstring keys = _wgetenv(L"ODBC_CONNECTION")) {
    SQLAllocHandle(SQL_HANDLE_ENV, nullptr, &environment_);
    SQLAllocHandle(SQL_HANDLE_DBC, environment_, &connection_);
    check(SQLDriverConnectW(connection_, nullptr, keys.data(), SQL_NTS, nullptr, 0, nullptr, 0),
          SQL_HANDLE_DBC, connection_);
    SQLAllocHandle(SQL_HANDLE_STMT, connection_, &statement);
  }

  ~Client() {
    SQLDisconnect(connection_);
    SQLFreeHandle(SQL_HANDLE_DBC, connection_);
    SQLFreeHandle(SQL_HANDLE_ENV, environment_);
  }

  /// Binds terminated text, which must outlive the statement's run.
  template <class Char>
  void bind(SQLUSMALLINT number, const Char* text) {
    check(SQLBindParameter(statement, number, SQL_PARAM_INPUT, kCType<Char>, SQL_WLONGVARCHAR, 0, 0,
                           const_cast<Char*>(text), 0, nullptr));
  }

  /// Runs a query, and moves to its first row.
  void query(std::wstring sql) {
    check(SQLExecDirectW(statement, sql.data(), SQL_NTS));
    check(SQLFetch(statement));
  }

  /// Reads a value in pieces.
  template <class Char = wchar_t>
  std::basic_string<Char> text(SQLUSMALLINT column, size_t pieceSize = 4096) {
    std::basic_string<Char> whole;
    std::vector<Char> piece(pieceSize);
    SQLRETURN code = SQL_SUCCESS_WITH_INFO;
    while (code == SQL_SUCCESS_WITH_INFO) {
      code = SQLGetData(statement, column, kCType<Char>, piece.data(), pieceSize * sizeof(Char),
                        nullptr);
      check(code);
      whole += piece.data();
    }
    return whole;
  }

  void check(SQLRETURN code) { check(code, SQL_HANDLE_STMT, statement); }

  SQLHSTMT statement = nullptr;

 private:
  template <class Char>
  static constexpr SQLSMALLINT kCType = sizeof(Char) == 1 ? SQL_C_CHAR : SQL_C_WCHAR;

  static void check(SQLRETURN code, SQLSMALLINT kind, SQLHANDLE handle) {
    if (!SQL_SUCCEEDED(code)) {
      char state[6] = "";
      char message[1000] = "";
      SQLGetDiagRec(kind, handle, 1, reinterpret_cast<SQLCHAR*>(state), nullptr,
                    reinterpret_cast<SQLCHAR*>(message), sizeof message, nullptr);
      throw std::runtime_error(std::string(state) + " " + message);
    }
  }

  SQLHENV environment_ = nullptr;
  SQLHDBC connection_ = nullptr;
};
