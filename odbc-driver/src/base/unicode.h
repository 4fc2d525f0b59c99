// The driver's text is UTF-8. An application's wide text is UTF-16, or UTF-32 where SQLWCHAR has
// four bytes, as in iODBC. Only this file knows which.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace skep {

/// Writes wide text, with U+FFFD for invalid bytes, and returns its size in bytes. `out` needs room
/// for one SQLWCHAR for each byte of the text, and need not be aligned.
size_t writeWide(std::string_view text, char* out);

/// The bytes of the wide text.
std::string toWide(std::string_view text);

/// Takes the bytes of wide text. Throws 22018 for half of a surrogate pair.
std::string fromWide(std::string_view wide);

/// The size in bytes of a terminated text whose code units have `unitSize` bytes.
size_t terminatedSize(const void* text, size_t unitSize);

/// Copies a text that may not fit, without splitting a character, and terminates it. `text` is
/// already in the encoding that `unitSize` stands for. Returns whether all of it fitted.
bool copyTerminated(std::string_view text, size_t unitSize, void* out, size_t capacity);

/// Throws 22018 unless the text is valid UTF-8.
size_t countCharacters(std::string_view text);

}  // namespace skep
