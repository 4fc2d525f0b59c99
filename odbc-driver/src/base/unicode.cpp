#include "base/unicode.h"

#include <algorithm>
#include <array>

#include "base/bytes.h"
#include "base/error.h"
#include "base/narrow_text.h"
#include "base/odbc.h"

namespace skep {
namespace {

constexpr char32_t kInvalid = 0xFFFFFFFF;
constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kFirstAstral = 0x10000;
constexpr bool kWideIsUtf16 = sizeof(SQLWCHAR) == 2;

bool isContinuation(char byte) { return (byte & 0xC0) == 0x80; }
bool isHighSurrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool isLowSurrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

bool isScalarValue(char32_t code) {
  return code <= 0x10FFFF && !isHighSurrogate(code) && !isLowSurrogate(code);
}

char32_t decodeUtf8(std::string_view text, size_t& at) {
  constexpr std::array<char32_t, 4> kLeast = {0, 0x80, 0x800, kFirstAstral};
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) {
    return lead;
  }
  if (lead < 0xC0 || lead >= 0xF8) {
    return kInvalid;
  }
  const size_t following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t code = lead & (0x3FU >> following);
  for (size_t i = 0; i < following; ++i) {
    if (at == text.size() || !isContinuation(text[at])) {
      return kInvalid;
    }
    code = code << 6 | (text[at++] & 0x3F);
  }
  return code >= kLeast[following] && isScalarValue(code) ? code : kInvalid;
}

void appendUtf8(std::string& out, char32_t code) {
  constexpr std::array<char32_t, 4> kLead = {0, 0xC0, 0xE0, 0xF0};
  size_t following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < kFirstAstral ? 2 : 3;
  out += static_cast<char>(kLead[following] | code >> (6 * following));
  while (following-- > 0) {
    out += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
  }
}

bool isInsideCharacter(std::string_view text, size_t at, size_t unitSize) {
  if (unitSize > 1) {
    return isLowSurrogate(load<SQLWCHAR>(&text[at]));
  }
  return narrowIsUtf8() ? isContinuation(text[at]) : isSecondByte(text, at);
}

}  // namespace

size_t writeWide(std::string_view text, char* out) {
  size_t size = 0;
  const auto put = [&](char32_t code) {
    const auto unit = static_cast<SQLWCHAR>(code);
    std::memcpy(out + size, &unit, sizeof unit);
    size += sizeof unit;
  };
  for (size_t at = 0; at < text.size();) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      put(text[at++]);
      continue;
    }
    const char32_t code = decodeUtf8(text, at);
    if (code == kInvalid) {
      put(kReplacement);
    } else if (kWideIsUtf16 && code >= kFirstAstral) {
      put(0xD800 + ((code - kFirstAstral) >> 10));
      put(0xDC00 + (code & 0x3FF));
    } else {
      put(code);
    }
  }
  return size;
}

std::string toWide(std::string_view text) {
  std::string wide(text.size() * sizeof(SQLWCHAR), '\0');
  wide.resize(writeWide(text, wide.data()));
  return wide;
}

std::string fromWide(std::string_view wide) {
  const size_t units = wide.size() / sizeof(SQLWCHAR);
  const auto unit = [&](size_t i) -> char32_t {
    return load<SQLWCHAR>(wide.data() + i * sizeof(SQLWCHAR));
  };
  std::string text;
  text.reserve(units);
  for (size_t i = 0; i < units; ++i) {
    char32_t code = unit(i);
    if (isHighSurrogate(code) && i + 1 < units && isLowSurrogate(unit(i + 1))) {
      code = kFirstAstral + ((code & 0x3FF) << 10 | (unit(++i) & 0x3FF));
    }
    if (!isScalarValue(code)) {
      throw Error("22018", "The wide text is not valid Unicode");
    }
    appendUtf8(text, code);
  }
  return text;
}

size_t terminatedSize(const void* text, size_t unitSize) {
  const auto* bytes = static_cast<const char*>(text);
  if (unitSize == 1) {
    return std::strlen(bytes);
  }
  size_t size = 0;
  while (load<SQLWCHAR>(bytes + size) != 0) {
    size += unitSize;
  }
  return size;
}

bool copyTerminated(std::string_view text, size_t unitSize, void* out, size_t capacity) {
  if (capacity < unitSize) {
    return false;
  }
  const size_t room = std::min(text.size(), (capacity / unitSize - 1) * unitSize);
  size_t size = room;
  while (size > 0 && size < text.size() && isInsideCharacter(text, size, unitSize)) {
    size -= unitSize;
  }
  auto* bytes = static_cast<char*>(out);
  std::copy_n(text.data(), size, bytes);
  std::fill_n(bytes + size, room - size + unitSize, '\0');
  return size == text.size();
}

size_t countCharacters(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++count) {
    if (decodeUtf8(text, at) == kInvalid) {
      throw Error("22018", "The text is not valid UTF-8; bind other bytes as SQL_VARBINARY");
    }
  }
  return count;
}

}  // namespace skep
