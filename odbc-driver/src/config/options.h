#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/connection_string.h"

namespace skep {

enum class Transport { Binary, Sasl, Http };
enum class Login { Password, Kerberos, Token };

/// SASL's qualities of protection, as the bits of RFC 4752.
enum Protection : uint8_t { kAuthentication = 1, kIntegrity = 2, kConfidentiality = 4 };

struct TlsOptions {
  bool verifiesChain = true;
  bool verifiesHost = true;
  bool requiresVersion13 = false;
  std::string trustedCertificates;  ///< A PEM file. If it is empty, the system's are trusted.
  std::string clientCertificate;
  std::string clientKey;
  std::string clientKeyPassword;
};

struct KerberosOptions {
  std::string service;
  std::string host;
  std::string realm;
  uint8_t protections = kAuthentication | kIntegrity | kConfidentiality;
};

/// What the keys of a connection mean. `docs/odbc.md` lists them.
struct Options {
  /// Throws 08001 for a bad value. The keys that it does not know are left in `unknownKeys`.
  static Options of(const ConnectionString& keys);

  static bool isSecret(std::string_view key);
  static bool namesHost(const ConnectionString& keys);

  /// `host:port`, with an IPv6 address in brackets.
  std::string address() const;

  std::string dataSource;
  std::string host;
  uint16_t port = 0;
  std::string schema;
  Transport transport = Transport::Sasl;
  std::string httpPath;
  KeyValues httpHeaders;
  std::optional<TlsOptions> tls;

  Login login = Login::Password;
  std::string user;
  std::string password;
  std::string token;
  KerberosOptions kerberos;
  std::string proxyUser;

  KeyValues serverSettings;
  uint64_t loginTimeout = 0;
  uint64_t socketTimeout = 0;
  int64_t rowsPerFetch = 0;  ///< Zero lets the driver choose.
  int64_t stringLength = 0;  ///< Zero describes STRING as a long type.
  bool wideTypes = true;
  bool sizesInBytes = false;
  std::vector<std::string> unknownKeys;
};

}  // namespace skep
