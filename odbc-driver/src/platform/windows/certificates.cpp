#include "platform/windows/certificates.h"

#include <winhttp.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "net/tls_errors.h"

namespace skep {
namespace {

using CertificateStore =
    std::unique_ptr<void, decltype([](HCERTSTORE store) { CertCloseStore(store, 0); })>;
using ChainEngine = std::unique_ptr<void, decltype(&CertFreeCertificateChainEngine)>;
using Chain = std::unique_ptr<const CERT_CHAIN_CONTEXT, decltype(&CertFreeCertificateChain)>;

void checkCrypto(BOOL succeeded) {
  if (!succeeded) {
    throw linkFailure("Could not check the server's certificate: " + systemMessage(GetLastError()));
  }
}

bool addPemCertificate(HCERTSTORE store, std::string_view pem) {
  std::vector<BYTE> encoded(pem.size());
  auto size = static_cast<DWORD>(encoded.size());
  return CryptStringToBinaryA(pem.data(), size, CRYPT_STRING_BASE64HEADER, encoded.data(), &size,
                              nullptr, nullptr) &&
         CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, encoded.data(), size,
                                          CERT_STORE_ADD_ALWAYS, nullptr);
}

CertificateStore readPemFile(const std::string& path) {
  constexpr std::string_view kBegin = "-----BEGIN CERTIFICATE-----";
  std::ifstream file(std::filesystem::path(toUtf16(path)), std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  CertificateStore store(CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr));
  checkCrypto(store != nullptr);
  size_t at = text.find(kBegin);
  do {
    const size_t next = text.find(kBegin, at + 1);
    if (at == std::string::npos || !addPemCertificate(store.get(), text.substr(at, next - at))) {
      throw linkFailure("Could not read the certificates of TrustedCerts, " + path);
    }
    at = next;
  } while (at != std::string::npos);
  return store;
}

/// A null engine is the system's, with the roots of Windows' own store.
ChainEngine engineTrusting(const std::string& pemFile) {
  HCERTCHAINENGINE engine = nullptr;
  if (!pemFile.empty()) {
    const CertificateStore roots = readPemFile(pemFile);
    CERT_CHAIN_ENGINE_CONFIG config{};
    // This is the struct's size in Windows 7, which later systems and Wine all accept.
    config.cbSize = offsetof(CERT_CHAIN_ENGINE_CONFIG, dwExclusiveFlags);
    config.hExclusiveRoot = roots.get();
    checkCrypto(CertCreateCertificateChainEngine(&config, &engine));
  }
  return {engine, CertFreeCertificateChainEngine};
}

Chain chainOf(const CERT_CONTEXT& certificate, HCERTCHAINENGINE engine) {
  std::string purpose = szOID_PKIX_KP_SERVER_AUTH;
  char* purposes = purpose.data();
  CERT_CHAIN_PARA wanted{};
  wanted.cbSize = sizeof wanted;
  wanted.RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, &purposes}};
  const CERT_CHAIN_CONTEXT* chain = nullptr;
  checkCrypto(CertGetCertificateChain(engine, &certificate, nullptr, certificate.hCertStore,
                                      &wanted, 0, nullptr, &chain));
  return {chain, CertFreeCertificateChain};
}

}  // namespace

void verifyServerCertificate(const CERT_CONTEXT& certificate, const std::string& host,
                             const TlsOptions& options) {
  const ChainEngine engine = engineTrusting(options.trustedCertificates);
  const Chain chain = chainOf(certificate, engine.get());
  std::wstring name = toUtf16(host);
  SSL_EXTRA_CERT_CHAIN_POLICY_PARA server{};
  server.cbSize = sizeof server;
  server.dwAuthType = AUTHTYPE_SERVER;
  server.fdwChecks = waivedChecks(options);
  server.pwszServerName = name.data();
  CERT_CHAIN_POLICY_PARA policy{sizeof policy, 0, &server};
  CERT_CHAIN_POLICY_STATUS verdict{};
  verdict.cbSize = sizeof verdict;
  checkCrypto(
      CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, chain.get(), &policy, &verdict));
  if (verdict.dwError == static_cast<DWORD>(CERT_E_CN_NO_MATCH)) {
    throw certificateOfAnotherHost(host);
  }
  if (verdict.dwError != ERROR_SUCCESS) {
    throw untrustedCertificate(systemMessage(verdict.dwError));
  }
}

DWORD waivedChecks(const TlsOptions& options) {
  constexpr DWORD kChainChecks = SECURITY_FLAG_IGNORE_UNKNOWN_CA |
                                 SECURITY_FLAG_IGNORE_CERT_WRONG_USAGE |
                                 SECURITY_FLAG_IGNORE_CERT_DATE_INVALID;
  return (options.verifiesChain ? 0 : kChainChecks) |
         (options.verifiesHost ? 0 : SECURITY_FLAG_IGNORE_CERT_CN_INVALID);
}

}  // namespace skep
