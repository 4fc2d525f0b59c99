#pragma once

#include <string>

#include "config/connection_string.h"

namespace skep {

/// The keys of a DSN, or none if there is no such DSN.
KeyValues readDataSource(const std::string& name);

constexpr int kOdbcIniCapacity = 32 * 1024;

/// One value of a DSN, or with no key the names of all its keys, separated by NUL. `platform/`
/// implements it.
std::string readOdbcIni(const std::string& section, const char* key);

}  // namespace skep
