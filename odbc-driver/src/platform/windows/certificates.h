#pragma once

#include <string>

#include "base/error.h"
#include "config/options.h"
#include "platform/windows/win32.h"
// This header needs Windows' types.
#include <wincrypt.h>

namespace skep {

/// Throws 08S01 unless the certificate passes the checks that the options ask for.
void verifyServerCertificate(const CERT_CONTEXT& certificate, const std::string& host,
                             const TlsOptions& options);

/// The checks that the options turn off, in the flags that WinHTTP and CryptoAPI share.
DWORD waivedChecks(const TlsOptions& options);

inline void refuseClientCertificate(const TlsOptions& options) {
  if (!options.clientCertificate.empty()) {
    throw linkFailure("The driver does not support ClientCert on Windows");
  }
}

}  // namespace skep
