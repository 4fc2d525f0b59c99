// The entry points by which Windows' ODBC installer adds, changes and removes a DSN.
#include <algorithm>

#include "base/error.h"
#include "base/narrow_text.h"
#include "base/text.h"
#include "config/data_source.h"
#include "platform/windows/win32.h"
// The installer's header needs the types above.
#include <odbcinst.h>

using namespace skep;

namespace {

std::string decodeArgument(std::string_view text) { return fromNarrow(text); }
std::string decodeArgument(std::wstring_view text) { return fromUtf16(text); }

/// The list has a terminated `key=value` for each key, and then an empty text.
template <class Char>
ConnectionString readAttributes(const Char* list) {
  ConnectionString keys;
  while (list != nullptr && *list != 0) {
    const std::basic_string_view<Char> item(list);
    const std::string pair = decodeArgument(item);
    const size_t equals = pair.find('=');
    if (equals == std::string::npos) {
      throw std::invalid_argument("An attribute has no '='");
    }
    keys.add(trim(pair.substr(0, equals)), pair.substr(equals + 1));
    list += item.size() + 1;
  }
  return keys;
}

/// If a call of the installer fails, it has recorded the reason itself.
bool configureDataSource(HWND window, WORD request, const std::string& driver,
                         const ConnectionString& keys) {
  if (window != nullptr && request != ODBC_REMOVE_DSN && keys.entries().size() <= 1) {
    throw std::invalid_argument(
        "Skep's driver has no dialog. Use Add-OdbcDsn or Set-OdbcDsn in PowerShell");
  }
  const std::string name = keys.find("DSN").value_or("");
  const std::wstring section = toUtf16(name);
  if (name.empty() || !SQLValidDSNW(section.c_str())) {
    throw std::invalid_argument("DSN must be given, as a valid name for a data source");
  }
  switch (request) {
    case ODBC_REMOVE_DSN: return SQLRemoveDSNFromIniW(section.c_str());
    case ODBC_ADD_DSN:
      if (!SQLWriteDSNToIniW(section.c_str(), toUtf16(driver).c_str())) {
        return false;
      }
      break;
    case ODBC_CONFIG_DSN:
      if (readDataSource(name).empty()) {
        throw std::invalid_argument("There is no data source " + name);
      }
      break;
    default: throw std::invalid_argument("There is no request " + std::to_string(request));
  }
  return std::ranges::all_of(keys.entries(), [&](const auto& entry) {
    return isAnyOf(entry.first, {"DSN", "Driver"}) ||
           SQLWritePrivateProfileStringW(section.c_str(), toUtf16(entry.first).c_str(),
                                         toUtf16(entry.second).c_str(), L"ODBC.INI");
  });
}

template <class Char>
BOOL configDsn(HWND window, WORD request, const Char* driver, const Char* attributes) noexcept {
  try {
    return configureDataSource(window, request, driver == nullptr ? "" : decodeArgument(driver),
                               readAttributes(attributes));
  } catch (const std::bad_alloc&) {
    SQLPostInstallerErrorW(ODBC_ERROR_OUT_OF_MEM, L"Out of memory");
  } catch (const std::exception& error) {
    SQLPostInstallerErrorW(ODBC_ERROR_REQUEST_FAILED, toUtf16(error.what()).c_str());
  }
  return FALSE;
}

}  // namespace

BOOL WINAPI ConfigDSN(HWND window, WORD request, LPCSTR driver, LPCSTR attributes) {
  return configDsn(window, request, driver, attributes);
}

BOOL WINAPI ConfigDSNW(HWND window, WORD request, LPCWSTR driver, LPCWSTR attributes) {
  return configDsn(window, request, driver, attributes);
}
