// What every entry point does: check the handle, lock it, and let no exception out.
#pragma once

#include <optional>
#include <type_traits>

#include "base/bytes.h"
#include "base/narrow_text.h"
#include "base/unicode.h"
#include "handles/handle.h"

namespace skep {

template <class H>
H* handleAs(SQLHANDLE raw) {
  auto* handle = static_cast<Handle*>(raw);
  return handle != nullptr && handle->kind() == H::kKind ? static_cast<H*>(handle) : nullptr;
}

/// Records the exception that is being handled.
SQLRETURN reportFailure(Handle& handle) noexcept;

/// `body` returns a code, or nothing for success. Any diagnostic makes success a success with info.
template <class H, class Body>
SQLRETURN enter(SQLHANDLE raw, Body body) noexcept {
  H* handle = handleAs<H>(raw);
  if (handle == nullptr) {
    return SQL_INVALID_HANDLE;
  }
  const std::lock_guard lock(*handle->mutex());
  handle->diagnostics.clear();
  SQLRETURN code = SQL_SUCCESS;
  try {
    if constexpr (std::is_void_v<decltype(body(*handle))>) {
      body(*handle);
    } else {
      code = static_cast<SQLRETURN>(body(*handle));
    }
  } catch (...) {
    code = reportFailure(*handle);
  }
  const bool hasInfo = code == SQL_SUCCESS && !handle->diagnostics.empty();
  return handle->returnCode = hasInfo ? SQLRETURN{SQL_SUCCESS_WITH_INFO} : code;
}

/// An argument whose length is in characters, as UTF-8. Empty for a null pointer.
template <class Char>
std::optional<std::string> optionalText(const Char* text, SQLLEN length) {
  if (text == nullptr) {
    return std::nullopt;
  }
  if (length < 0 && length != SQL_NTS) {
    throw badLength();
  }
  const std::string_view bytes(
      reinterpret_cast<const char*>(text),
      length == SQL_NTS ? terminatedSize(text, sizeof(Char)) : length * sizeof(Char));
  return sizeof(Char) == 1 ? fromNarrow(bytes) : fromWide(bytes);
}

template <class Char>
std::string requiredText(const Char* text, SQLLEN length) {
  if (auto value = optionalText(text, length)) {
    return std::move(*value);
  }
  throw Error("HY009", "A text argument is a null pointer");
}

/// An attribute's text, whose length is in bytes.
template <class Char>
std::string attributeText(SQLPOINTER text, SQLLEN size) {
  return requiredText(static_cast<Char*>(text), size < 0 ? size : size / SQLLEN{sizeof(Char)});
}

/// An application's buffer for text.
struct TextBuffer {
  /// ODBC counts in characters where the argument is typed as text, and otherwise in bytes.
  template <class Char, class Size>
  static TextBuffer inCharacters(Char* data, SQLLEN capacity, Size* length) {
    return {data, capacity, sizeof(Char), sizeof(Char), length, sizeof(Size)};
  }
  template <class Char, class Size>
  static TextBuffer inBytes(SQLPOINTER data, SQLLEN capacity, Size* length) {
    return {data, capacity, sizeof(Char), 1, length, sizeof(Size)};
  }

  /// These two return false if the text was cut. A number ignores the capacity.
  bool tryPut(std::string_view text) const;
  bool tryPutValue(const Attribute& value) const;

  /// Warns with 01004 if the text was cut.
  void put(Handle& handle, const Attribute& value) const;

  void* data;
  SQLLEN capacity;
  size_t unitSize;
  size_t countedSize;
  void* length;
  size_t lengthSize;
};

}  // namespace skep
