// Reads DSNs through the driver manager's installer library.
#include "base/odbc.h"
// The installer's header needs the types above.
#include <odbcinst.h>

#include "base/text.h"
#include "config/data_source.h"

namespace skep {
namespace {

/// With no key, the answer is the names of all keys, each of them terminated.
std::string readProfile(const std::string& section, const char* key) {
  constexpr int kCapacity = 32 * 1024;
  std::string text(kCapacity, '\0');
  SQLGetPrivateProfileString(section.c_str(), key, "", text.data(), kCapacity - 2, "ODBC.INI");
  text.resize(text.find(std::string_view("\0\0", key == nullptr ? 2 : 1)));
  return text;
}

}  // namespace

KeyValues readDataSource(const std::string& name) {
  KeyValues entries;
  const std::string keys = readProfile(name, nullptr);
  for (const std::string_view key : split(keys, '\0')) {
    entries.emplace_back(key, readProfile(name, std::string(key).c_str()));
  }
  return entries;
}

}  // namespace skep
