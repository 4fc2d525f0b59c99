#include "hive/server_error.h"

#include "base/text.h"

namespace skep {
namespace {

/// The codes are those of Hive's ErrorMsg.
const char* stateOfCode(int32_t code) {
  switch (code) {
    case 10001:
    case 10216: return "42S02";
    case 10002:
    case 10004: return "42S22";
    case 10003: return "42S12";
    case 10015:
    case 10074: return "42000";
    case 10036: return "42S21";
    case 10044: return "21S01";
    case 10072: return "3F000";
    case 10073: return "42S01";
    default: return nullptr;
  }
}

/// For the failures that Hive gives no code of their own.
const char* stateOfMessage(std::string_view message) {
  const std::string text = toLower(message);
  if (contains(text, "parseexception")) {
    return nullptr;
  }
  if (contains(text, "already exists") && contains(text, "table ") &&
      !contains(text, "partition ") && !contains(text, "index ")) {
    return "42S01";
  }
  if (contains(text, "constraint violated")) {
    return "23000";
  }
  if (contains(text, "numberformatexception")) {
    return "22018";
  }
  if (contains(text, "datetimeparseexception")) {
    return "22007";
  }
  if (contains(text, "arithmeticexception")) {
    return contains(text, "by zero") ? "22012" : "22003";
  }
  return nullptr;
}

}  // namespace

bool ServerError::meansSessionIsGone() const {
  return message.starts_with("Invalid SessionHandle");
}

Error ServerError::toError() const {
  constexpr size_t kStateSize = 5;
  const char* known = stateOfCode(code);
  if (known == nullptr) {
    known = stateOfMessage(message);
  }
  std::string_view state = sqlState;
  if (meansSessionIsGone()) {
    state = "08S01";
  } else if (known != nullptr) {
    state = known;
  } else if (state == "01000") {
    state = "HY008";
  } else if (state == "0A000") {
    state = "HYC00";
  } else if (state.size() != kStateSize || state.starts_with('0') || state == "64000") {
    state = "HY000";
  }
  return {state, message.empty() ? "The server reported a failure and gave no reason" : message,
          code};
}

}  // namespace skep
