#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "thrift/wire_type.h"

namespace skep {

/// Writes a call in Thrift's binary protocol. Every call of HiveServer2 has one argument, a struct,
/// and the methods here add that struct's fields.
class Request {
 public:
  explicit Request(std::string method) : method_(std::move(method)) {}

  Request& boolean(int16_t id, bool value) { return number<int8_t>(WireType::Bool, id, value); }
  Request& i32(int16_t id, int32_t value) { return number(WireType::I32, id, value); }
  Request& i64(int16_t id, int64_t value) { return number(WireType::I64, id, value); }

  Request& string(int16_t id, std::string_view value) {
    beginField(fields_, WireType::String, id);
    appendString(fields_, value);
    return *this;
  }

  /// A struct that is already encoded, such as a handle that the server gave.
  Request& structure(int16_t id, std::string_view encoded) {
    beginField(fields_, WireType::Struct, id);
    fields_ += encoded;
    return *this;
  }

  Request& map(int16_t id, const std::vector<std::pair<std::string, std::string>>& entries) {
    beginField(fields_, WireType::Map, id);
    fields_.append(2, static_cast<char>(WireType::String));
    appendBigEndian(fields_, static_cast<int32_t>(entries.size()));
    for (const auto& [key, value] : entries) {
      appendString(fields_, key);
      appendString(fields_, value);
    }
    return *this;
  }

  const std::string& method() const { return method_; }

  std::string encode(int32_t sequence) const {
    std::string message;
    appendBigEndian(message, kCallMessage);
    appendString(message, method_);
    appendBigEndian(message, sequence);
    beginField(message, WireType::Struct, 1);
    message.append(fields_).append(2, static_cast<char>(WireType::Stop));
    return message;
  }

 private:
  static void beginField(std::string& out, WireType type, int16_t id) {
    out += static_cast<char>(type);
    appendBigEndian(out, id);
  }

  static void appendString(std::string& out, std::string_view value) {
    appendBigEndian(out, static_cast<int32_t>(value.size()));
    out += value;
  }

  template <class T>
  Request& number(WireType type, int16_t id, T value) {
    beginField(fields_, type, id);
    appendBigEndian(fields_, value);
    return *this;
  }

  std::string method_;
  std::string fields_;
};

}  // namespace skep
