// Narrow text is UTF-8 whatever the locale, since most programs never set theirs.
#include "base/narrow_text.h"

namespace skep {

bool narrowIsUtf8() { return true; }
std::string toNarrow(std::string_view text) { return std::string(text); }
std::string fromNarrow(std::string_view narrow) { return std::string(narrow); }
bool isSecondByte(std::string_view /*narrow*/, size_t /*index*/) { return false; }

}  // namespace skep
