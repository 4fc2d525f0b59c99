#include "config/connection_string.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace skep {
namespace {

Error badConnectionString(const std::string& problem) {
  return {"08001", "The connection string " + problem +
                       ". Put a value that holds ';' in braces, and double each '}' in it"};
}

/// Takes a value in braces from the front of the text.
std::string takeBraced(std::string_view& text) {
  std::string value;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '}' && text.substr(++at, 1) != "}") {
      text = trim(text.substr(at));
      if (!text.empty() && text.front() != ';') {
        throw badConnectionString("has text after a closing brace");
      }
      return value;
    }
    value += text[at];
  }
  throw badConnectionString("has an unclosed brace");
}

}  // namespace

ConnectionString ConnectionString::parse(std::string_view text) {
  ConnectionString result;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    if (text.front() == ';') {
      text.remove_prefix(1);
      continue;
    }
    const size_t equals = text.find_first_of("=;");
    if (equals == std::string_view::npos || text[equals] != '=') {
      throw badConnectionString("has a part without '='");
    }
    const std::string_view key = trim(text.substr(0, equals));
    text = trim(text.substr(equals + 1));
    if (text.starts_with('{')) {
      result.add(key, takeBraced(text));
    } else {
      const size_t end = std::min(text.find(';'), text.size());
      result.add(key, trim(text.substr(0, end)));
      text.remove_prefix(end);
    }
  }
  return result;
}

void ConnectionString::add(std::string_view key, std::string_view value) {
  if (!find(key)) {
    entries_.emplace_back(key, value);
  }
}

void ConnectionString::addAll(const KeyValues& entries) {
  for (const auto& [key, value] : entries) {
    add(key, value);
  }
}

std::optional<std::string> ConnectionString::find(std::string_view key) const {
  for (const auto& [name, value] : entries_) {
    if (equalsIgnoringCase(name, key)) {
      return value;
    }
  }
  return std::nullopt;
}

std::string ConnectionString::format() const {
  std::string text;
  for (const auto& [key, value] : entries_) {
    const bool plain = value.find_first_of(";{}") == std::string::npos && trim(value) == value;
    text.append(text.empty() ? "" : ";").append(key).append("=");
    text.append(plain ? value : "{" + replaceAll(value, "}", "}}") + "}");
  }
  return text;
}

}  // namespace skep
