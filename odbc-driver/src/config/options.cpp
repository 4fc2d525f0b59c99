#include "config/options.h"

#include <algorithm>
#include <climits>

#include "base/error.h"
#include "base/text.h"

namespace skep {
namespace {

using KeyNames = std::initializer_list<std::string_view>;

constexpr int kDefaultPort = 10000;
constexpr int kDefaultLoginSeconds = 30;

Error badValue(std::string_view key, std::string_view expected) {
  return {"08001", std::string(key) + " must be " + std::string(expected)};
}

/// Reads keys by any of their names, and remembers which keys nobody has asked for.
class KeyReader {
 public:
  explicit KeyReader(const ConnectionString& keys) : unread_(keys.entries()) {}

  /// The earliest key wins, so that a string's `Server` overrides a data source's `Host`.
  std::string text(KeyNames names, std::string_view fallback = "") {
    const auto named = [&](const auto& entry) { return isAnyOf(entry.first, names); };
    const auto found = std::find_if(unread_.begin(), unread_.end(), named);
    std::string value(found == unread_.end() || found->second.empty() ? fallback : found->second);
    std::erase_if(unread_, named);
    if (contains(value, std::string_view("\0", 1))) {
      throw badValue(*names.begin(), "free of NUL characters");
    }
    return value;
  }

  int64_t number(std::string_view name, int64_t fallback, int64_t most = INT_MAX) {
    const auto value = parseInteger(text({name}, std::to_string(fallback)));
    if (!value || *value < 0 || *value > most) {
      throw badValue(name, "a number from 0 to " + std::to_string(most));
    }
    return *value;
  }

  bool flag(KeyNames names, std::string_view fallback = "0") {
    const std::string value = text(names, fallback);
    if (!isAnyOf(value, {"0", "false", "no", "off", "1", "true", "yes", "on"})) {
      throw badValue(*names.begin(), "0 or 1");
    }
    return isAnyOf(value, {"1", "true", "yes", "on"});
  }

  KeyValues withPrefix(std::string_view prefix) {
    const auto prefixed = [&](const auto& entry) {
      return startsWithIgnoringCase(entry.first, prefix);
    };
    KeyValues found;
    for (const auto& entry : unread_) {
      if (prefixed(entry)) {
        found.emplace_back(entry.first.substr(prefix.size()), entry.second);
      }
    }
    std::erase_if(unread_, prefixed);
    return found;
  }

  const KeyValues& unread() const { return unread_; }

 private:
  KeyValues unread_;
};

void readLogin(KeyReader& keys, Options& options) {
  options.user = keys.text({"UID", "User", "UserName"}, "anonymous");
  options.password = keys.text({"PWD", "Password"}, "anonymous");
  options.token = keys.text({"JWTString", "Auth_AccessToken", "JWT"});
  options.proxyUser = keys.text({"DelegationUID"});

  const std::string mechanism = keys.text({"AuthMech"}, options.token.empty() ? "3" : "JWT");
  const bool none = isAnyOf(mechanism, {"0", "No Authentication", "NOSASL"});
  if (isAnyOf(mechanism, {"1", "Kerberos"})) {
    options.login = Login::Kerberos;
  } else if (isAnyOf(mechanism, {"11", "JWT"})) {
    options.login = Login::Token;
  } else if (!none && !isAnyOf(mechanism, {"2", "User Name", "3", "User Name and Password"})) {
    throw badValue("AuthMech", "0 (none), 1 (Kerberos), 2 (name), 3 (name and password) or JWT");
  }

  const char* usual = options.login == Login::Token ? "HTTP" : none ? "Binary" : "SASL";
  const std::string transport = keys.text({"ThriftTransport"}, usual);
  if (isAnyOf(transport, {"0", "Binary"})) {
    options.transport = Transport::Binary;
  } else if (isAnyOf(transport, {"2", "HTTP"})) {
    options.transport = Transport::Http;
  } else if (!isAnyOf(transport, {"1", "SASL"})) {
    throw badValue("ThriftTransport", "0 (binary), 1 (SASL) or 2 (HTTP)");
  }

  if (options.login == Login::Token && options.transport != Transport::Http) {
    throw badValue("ThriftTransport", "2 (HTTP) for a JWT");
  }
  if (options.login == Login::Token &&
      (options.token.empty() || options.token.find_first_of("\r\n") != std::string::npos)) {
    throw badValue("JWTString", "a token, on one line");
  }
  if (options.login == Login::Kerberos && options.transport == Transport::Binary) {
    throw badValue("ThriftTransport", "1 (SASL) or 2 (HTTP) for Kerberos");
  }
}

KerberosOptions readKerberos(KeyReader& keys, const std::string& host) {
  KerberosOptions kerberos;
  kerberos.service = keys.text({"KrbServiceName"}, "hive");
  kerberos.host = keys.text({"KrbHostFQDN"}, "_HOST");
  if (kerberos.host == "_HOST") {
    kerberos.host = toLower(host);
  }
  kerberos.realm = keys.text({"KrbRealm"});
  const std::string protection = toLower(keys.text({"SaslQOP"}));
  if (protection == "auth") {
    kerberos.protections = kAuthentication;
  } else if (protection == "auth-int") {
    kerberos.protections = kIntegrity;
  } else if (protection == "auth-conf") {
    kerberos.protections = kConfidentiality;
  } else if (!protection.empty()) {
    throw badValue("SaslQOP", "auth, auth-int or auth-conf");
  }
  return kerberos;
}

std::optional<TlsOptions> readTls(KeyReader& keys) {
  TlsOptions tls;
  tls.verifiesChain = !keys.flag({"AllowSelfSignedServerCert"});
  tls.verifiesHost = !keys.flag({"AllowHostNameCNMismatch", "CAIssuedCertNamesMismatch"});
  tls.requiresVersion13 = keys.text({"Min_TLS"}) == "1.3";
  tls.trustedCertificates = keys.text({"TrustedCerts"});
  if (keys.flag({"UseSystemTrustStore"})) {
    tls.trustedCertificates.clear();
  }
  tls.clientCertificate = keys.text({"ClientCert"});
  tls.clientKey = keys.text({"ClientPrivateKey"}, tls.clientCertificate);
  tls.clientKeyPassword = keys.text({"ClientPrivateKeyPassword"});
  if (!keys.flag({"TwoWaySSL"}, "1")) {
    tls.clientCertificate.clear();
  }
  return keys.flag({"SSL"}) ? std::optional(tls) : std::nullopt;
}

void readHttp(KeyReader& keys, Options& options) {
  options.httpPath = keys.text({"HTTPPath"}, "cliservice");
  if (!options.httpPath.starts_with('/')) {
    options.httpPath.insert(0, 1, '/');
  }
  options.httpHeaders = keys.withPrefix("http.header.");
  for (const auto& [name, value] : options.httpHeaders) {
    if ((name + value).find_first_of("\r\n") != std::string::npos) {
      throw badValue("An HTTP header", "on one line");
    }
  }
}

/// Vendors' keys that would send the connection elsewhere cannot be passed over in silence.
void refuseOtherRoutes(KeyReader& keys) {
  if (!isAnyOf(keys.text({"ServiceDiscoveryMode"}, "0"), {"0", "No Service Discovery"})) {
    throw badValue("ServiceDiscoveryMode", "0, since the driver does not ask ZooKeeper");
  }
  if (keys.flag({"UseProxy"})) {
    throw badValue("UseProxy", "0, since the driver does not use proxies");
  }
}

}  // namespace

Options Options::of(const ConnectionString& keys) {
  KeyReader reader(keys);
  Options options;
  options.dataSource = reader.text({"DSN"});
  options.host = reader.text({"Host", "Server"});
  if (options.host.starts_with('[') && options.host.ends_with(']')) {
    options.host = options.host.substr(1, options.host.size() - 2);
  }
  if (options.host.empty() || options.host.find_first_of("/@?#\\ ") != std::string::npos) {
    throw badValue("Host", "given, as a name or an address");
  }
  options.port = static_cast<uint16_t>(reader.number("Port", kDefaultPort, UINT16_MAX));
  options.schema = reader.text({"Schema", "Database"}, "default");
  readLogin(reader, options);
  readHttp(reader, options);
  refuseOtherRoutes(reader);
  options.kerberos = readKerberos(reader, options.host);
  options.tls = readTls(reader);
  options.serverSettings = reader.withPrefix("SSP_");
  options.loginTimeout = reader.number("LoginTimeout", kDefaultLoginSeconds);
  options.socketTimeout = reader.number("SocketTimeout", 0);
  options.rowsPerFetch = reader.number("RowsFetchedPerBlock", 0);
  options.stringLength = reader.number("DefaultStringColumnLength", 0, INT_MAX / 4);
  options.wideTypes = reader.flag({"UseUnicodeSqlCharacterTypes"}, "1");
  options.sizesInBytes = reader.flag({"TextSizeInBytes"});

  // The driver manager's keys, and the vendors' that choose what this driver does anyway.
  reader.text({"Driver", "Description", "FileDSN", "SaveFile", "HiveServerType", "SparkServerType",
               "UseNativeQuery", "FastSQLPrepare", "ApplySSPWithQueries"});
  for (const auto& entry : reader.unread()) {
    options.unknownKeys.push_back(entry.first);
  }
  return options;
}

bool Options::isSecret(std::string_view key) {
  return isAnyOf(
      key, {"PWD", "Password", "JWTString", "Auth_AccessToken", "JWT", "ClientPrivateKeyPassword"});
}

bool Options::namesHost(const ConnectionString& keys) {
  return keys.find("Host") || keys.find("Server");
}

std::string Options::address() const {
  return (contains(host, ":") ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

}  // namespace skep
