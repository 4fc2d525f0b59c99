#pragma once

#include <memory>

#include "config/options.h"
#include "net/cookie_jar.h"
#include "net/link.h"

namespace skep {

/// HiveServer2's HTTP transport: one POST for each call. Both arguments must outlive the link.
std::unique_ptr<Link> openHttpLink(const Options& options, CookieJar& cookies);

}  // namespace skep
