#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/odbc.h"

namespace skep {

/// The value of an attribute or a field, in the width that ODBC gives it.
struct Pointer {
  void* address;
};
struct Length {
  SQLLEN value;
};
using Attribute = std::variant<SQLSMALLINT, SQLINTEGER, Length, Pointer, std::string>;

inline SQLLEN asNumber(SQLPOINTER value) { return reinterpret_cast<SQLLEN>(value); }

struct Diagnostic {
  Error error;
  SQLLEN row = SQL_NO_ROW_NUMBER;
  SQLINTEGER column = SQL_NO_COLUMN_NUMBER;

  bool isWarning() const { return error.sqlState().starts_with("01"); }
};

/// What all handles have. An entry point holds the mutex for as long as it uses the handle.
class Handle {
 public:
  using Mutex = std::recursive_mutex;

  explicit Handle(SQLSMALLINT kind, std::shared_ptr<Mutex> mutex = std::make_shared<Mutex>())
      : kind_(kind), mutex_(std::move(mutex)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  virtual ~Handle() = default;

  SQLSMALLINT kind() const { return kind_; }
  const std::shared_ptr<Mutex>& mutex() const { return mutex_; }

  /// A large rowset could report on every value, so there is a limit.
  void report(const Diagnostic& diagnostic) {
    constexpr size_t kMaxRecords = 1000;
    if (diagnostics.size() == kMaxRecords) {
      diagnostics.pop_back();
    }
    auto at = diagnostics.end();
    while (!diagnostic.isWarning() && at != diagnostics.begin() && at[-1].isWarning() &&
           at[-1].row >= diagnostic.row) {
      --at;
    }
    diagnostics.insert(at, diagnostic);
  }

  void warn(const char* sqlState, const std::string& message) { report({{sqlState, message}}); }

  std::vector<Diagnostic> diagnostics;
  SQLRETURN returnCode = SQL_SUCCESS;

 private:
  SQLSMALLINT kind_;
  std::shared_ptr<Mutex> mutex_;
};

struct Environment final : Handle {
  static constexpr SQLSMALLINT kKind = SQL_HANDLE_ENV;
  Environment() : Handle(kKind) {}

  SQLINTEGER odbcVersion = SQL_OV_ODBC3;
};

inline Error unknownAttribute(SQLINTEGER id) {
  return {"HY092", "There is no attribute " + std::to_string(id)};
}
inline Error badIndex(SQLLEN index) {
  return {"07009", "There is no column or parameter " + std::to_string(index)};
}
inline Error badLength() { return {"HY090", "Invalid string or buffer length"}; }

}  // namespace skep
