// Access to memory that may be unaligned: a reply's buffer, or an application's packed rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

namespace skep {

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// Does nothing with a null pointer, since nearly all of ODBC's output arguments are optional.
template <class T>
void store(void* into, const T& value) {
  if (into != nullptr) {
    std::memcpy(into, &value, sizeof value);
  }
}

/// Stores a number as the type that the pointer names.
template <class T, class Value>
void assign(T* into, Value value) {
  store(into, static_cast<T>(value));
}

template <class T>
T loadBigEndian(const char* from) {
  uint64_t value = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < sizeof(T); ++i) {
    value = value << 8 | static_cast<unsigned char>(from[i]);
  }
  return static_cast<T>(value);
}

template <class T>
void appendBigEndian(std::string& out, T value) {
  for (size_t i = sizeof(T); i-- > 0;) {
    out += static_cast<char>(static_cast<uint64_t>(value) >> (8 * i));
  }
}

}  // namespace skep
