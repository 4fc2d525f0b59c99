// Helpers for ASCII text. None of them depends on the process's locale.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skep {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string toLower(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);
bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> choicesInAnyCase);
std::string_view trim(std::string_view text);

/// The parts that are not empty.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement);

/// Empty unless the whole text is a number.
std::optional<int64_t> parseInteger(std::string_view text);
std::string zeroPadded(uint64_t number, size_t width);

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view digits);
std::string toBase64(std::string_view bytes);

}  // namespace skep
