// Reads DSNs through the driver manager's installer library, which keeps them in the registry.
#include "config/data_source.h"
#include "platform/windows/win32.h"
// The installer's header needs the types above.
#include <odbcinst.h>

namespace skep {

std::string readOdbcIni(const std::string& section, const char* key) {
  std::wstring text(kOdbcIniCapacity, L'\0');
  const int size = SQLGetPrivateProfileStringW(toUtf16(section).c_str(),
                                               key == nullptr ? nullptr : toUtf16(key).c_str(), L"",
                                               text.data(), kOdbcIniCapacity, L"ODBC.INI");
  return fromUtf16(text.substr(0, std::max(size, 0)));
}

}  // namespace skep
