#pragma once

#include <memory>
#include <string>

#include "net/security_context.h"
#include "net/stream.h"

namespace skep {

/// What protects the frames after a login. With no context they travel as they are.
struct SecurityLayer {
  std::unique_ptr<SecurityContext> context;
  Protection protection = kAuthentication;
  size_t maxMessageSize = 0;
};

/// Logs in with PLAIN or GSSAPI, as Thrift's SASL transport does. Throws 28000 if refused.
SecurityLayer negotiateSasl(Stream& stream, const Options& options, const Deadline& deadline);

}  // namespace skep
