#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace skep {

/// A failure with its SQLSTATE. The entry points turn it into a diagnostic record.
class Error : public std::runtime_error {
 public:
  Error(std::string_view sqlState, const std::string& message, int nativeCode = 0)
      : std::runtime_error(message), sqlState_(sqlState), nativeCode_(nativeCode) {}

  const std::string& sqlState() const { return sqlState_; }
  int nativeCode() const { return nativeCode_; }

 private:
  std::string sqlState_;
  int nativeCode_;
};

inline Error linkFailure(const std::string& message) { return {"08S01", message}; }

inline Error malformedReply(const std::string& detail) {
  return linkFailure("The server's reply is malformed: " + detail);
}

inline Error cancelledError() { return {"HY008", "The operation was cancelled"}; }

inline Error notSupported(const std::string& what) {
  return {"HYC00", "The driver does not support " + what};
}

}  // namespace skep
