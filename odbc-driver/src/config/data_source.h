#pragma once

#include <string>

#include "config/connection_string.h"

namespace skep {

/// The keys of a DSN, or none if there is no such DSN. `platform/` implements it.
KeyValues readDataSource(const std::string& name);

}  // namespace skep
