// Reads DSNs through the driver manager's installer library.
#include "base/odbc.h"
// The installer's header needs the types above.
#include <odbcinst.h>

#include "config/data_source.h"

namespace skep {

std::string readOdbcIni(const std::string& section, const char* key) {
  std::string text(kOdbcIniCapacity, '\0');
  SQLGetPrivateProfileString(section.c_str(), key, "", text.data(), kOdbcIniCapacity - 2,
                             "ODBC.INI");
  text.resize(text.find(std::string_view("\0\0", key == nullptr ? 2 : 1)));
  return text;
}

}  // namespace skep
