#pragma once

#include <memory>

#include "config/options.h"
#include "net/link.h"

namespace skep {

/// Connects with HiveServer2's binary transport, with or without TLS and SASL.
std::unique_ptr<Link> openSocketLink(const Options& options, const Deadline& deadline);

}  // namespace skep
