#include "platform/windows/win32.h"

#include <array>

#include "base/bytes.h"
#include "base/text.h"
#include "base/unicode.h"

namespace skep {

std::wstring toUtf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(writeWide(text, reinterpret_cast<char*>(wide.data())) / sizeof(wchar_t));
  return wide;
}

std::string fromUtf16(std::wstring_view text) {
  return fromWide({reinterpret_cast<const char*>(text.data()), text.size() * sizeof(wchar_t)});
}

std::string systemMessage(DWORD code) {
  // WinHTTP keeps its messages to itself.
  constexpr DWORD kFlags = FORMAT_MESSAGE_FROM_HMODULE | FORMAT_MESSAGE_FROM_SYSTEM |
                           FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  std::array<wchar_t, 1024> buffer{};
  const DWORD size = FormatMessageW(kFlags, GetModuleHandleW(L"winhttp.dll"), code, 0,
                                    buffer.data(), buffer.size(), nullptr);
  std::string text = fromUtf16({buffer.data(), size});
  text.erase(text.find_last_not_of(". \r\n") + 1);
  // Microsoft documents Win32's codes in decimal, and HRESULTs in hexadecimal.
  std::string bytes;
  appendBigEndian(bytes, code);
  return (text.empty() ? "Windows reports an error" : text) + " (" +
         (code <= UINT16_MAX ? std::to_string(code) : "0x" + toHex(bytes)) + ")";
}

}  // namespace skep
