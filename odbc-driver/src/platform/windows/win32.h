// Text for Windows' own functions, and their error codes as text.
#pragma once

#include <string>
#include <string_view>

#include "base/odbc.h"

namespace skep {

std::wstring toUtf16(std::string_view text);
std::string fromUtf16(std::wstring_view text);

/// The system's message for a code of Win32, Winsock, WinHTTP or SSPI, followed by the code.
std::string systemMessage(DWORD code);

}  // namespace skep
