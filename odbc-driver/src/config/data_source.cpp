#include "config/data_source.h"

#include "base/text.h"

namespace skep {

KeyValues readDataSource(const std::string& name) {
  KeyValues entries;
  const std::string keys = readOdbcIni(name, nullptr);
  for (const std::string_view key : split(keys, '\0')) {
    entries.emplace_back(key, readOdbcIni(name, std::string(key).c_str()));
  }
  return entries;
}

}  // namespace skep
