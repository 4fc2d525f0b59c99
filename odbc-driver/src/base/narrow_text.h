// An application's narrow text: that of the ANSI functions and of SQL_C_CHAR. It is UTF-8 on Unix,
// and in the process's code page on Windows. `platform/` implements these.
#pragma once

#include <string>
#include <string_view>

namespace skep {

bool narrowIsUtf8();

/// A character that the code page lacks becomes `?`.
std::string toNarrow(std::string_view text);

/// Throws 22018 for bytes that are no text in a code page.
std::string fromNarrow(std::string_view narrow);

/// Whether a byte ends a character of a double-byte code page, such as Shift JIS.
bool isSecondByte(std::string_view narrow, size_t index);

}  // namespace skep
