// The failures of TLS, in the same words for every library.
#pragma once

#include "base/error.h"

namespace skep {

inline Error failedHandshake(const Error& cause) {
  return {cause.sqlState(),
          std::string(cause.what()) + ". If the server does not use TLS, set SSL=0"};
}

inline Error untrustedCertificate(const std::string& reason) {
  return linkFailure("The server's certificate is not trusted: " + reason + ". Check TrustedCerts");
}

inline Error certificateOfAnotherHost(const std::string& host) {
  return linkFailure("The server's certificate does not name the host " + host);
}

}  // namespace skep
