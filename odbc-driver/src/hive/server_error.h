#pragma once

#include <cstdint>
#include <string>

#include "base/error.h"

namespace skep {

/// A failure as the server reports it.
struct ServerError {
  std::string sqlState;
  int32_t code = 0;
  std::string message;

  /// Chooses ODBC's SQLSTATE. Hive gives 42000 to nearly every compile error, and 08S01 to failures
  /// at run time, which an application would take for a lost connection.
  Error toError() const;

  bool meansSessionIsGone() const;
};

}  // namespace skep
