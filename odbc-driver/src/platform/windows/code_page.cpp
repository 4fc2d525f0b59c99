// Narrow text in the process's ANSI code page, which may be UTF-8.
#include <algorithm>
#include <climits>

#include "base/error.h"
#include "base/narrow_text.h"
#include "platform/windows/win32.h"

namespace skep {

bool narrowIsUtf8() { return GetACP() == CP_UTF8; }

std::string toNarrow(std::string_view text) {
  if (narrowIsUtf8() || text.empty()) {
    return std::string(text);
  }
  const std::wstring wide = toUtf16(text);
  const auto convert = [&](char* into, size_t capacity) {
    // A "best fit" would turn other characters into quotes and backslashes.
    return WideCharToMultiByte(CP_ACP, WC_NO_BEST_FIT_CHARS, wide.data(),
                               static_cast<int>(wide.size()), into, static_cast<int>(capacity),
                               nullptr, nullptr);
  };
  std::string narrow(convert(nullptr, 0), '\0');
  convert(narrow.data(), narrow.size());
  return narrow;
}

std::string fromNarrow(std::string_view narrow) {
  if (narrowIsUtf8() || narrow.empty()) {
    return std::string(narrow);
  }
  const auto size = static_cast<int>(std::min<size_t>(narrow.size(), INT_MAX));
  std::wstring wide(size, L'\0');
  wide.resize(
      MultiByteToWideChar(CP_ACP, MB_ERR_INVALID_CHARS, narrow.data(), size, wide.data(), size));
  if (wide.empty()) {
    throw Error("22018", "The text is not valid in code page " + std::to_string(GetACP()));
  }
  return fromUtf16(wide);
}

bool isSecondByte(std::string_view narrow, size_t index) {
  size_t at = 0;
  while (at < index) {
    at += IsDBCSLeadByte(narrow[at]) ? 2 : 1;
  }
  return at > index;
}

}  // namespace skep
