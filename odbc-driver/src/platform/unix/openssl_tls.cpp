// TLS by OpenSSL. It works on memory, and the stream below it does all input and output, so that
// deadlines hold and no SIGPIPE is raised.
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <vector>

#include "net/stream.h"
#include "net/tls_errors.h"

namespace skep {
namespace {

Error tlsFailure(const std::string& what) {
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  return linkFailure(reason == nullptr ? what : what + ": " + reason);
}

using TlsContext = std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)>;

TlsContext newTlsContext(const TlsOptions& options) {
  TlsContext owner(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX* context = owner.get();
  if (context == nullptr) {
    throw tlsFailure("Could not start TLS");
  }
  SSL_CTX_set_min_proto_version(context,
                                options.requiresVersion13 ? TLS1_3_VERSION : TLS1_2_VERSION);
  SSL_CTX_set_verify(context, options.verifiesChain ? SSL_VERIFY_PEER : SSL_VERIFY_NONE, nullptr);
  // Any certificate in the file is trusted, also if it is no root, as in libcurl.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
  const std::string& trusted = options.trustedCertificates;
  if ((trusted.empty() ? SSL_CTX_set_default_verify_paths(context)
                       : SSL_CTX_load_verify_locations(context, trusted.c_str(), nullptr)) != 1) {
    throw tlsFailure("Could not read the certificates of TrustedCerts, " + trusted);
  }
  if (!options.clientCertificate.empty()) {
    // Given no password, OpenSSL would ask for one on the host program's terminal.
    std::string password = options.clientKeyPassword;
    SSL_CTX_set_default_passwd_cb_userdata(context, password.data());
    if (SSL_CTX_use_certificate_chain_file(context, options.clientCertificate.c_str()) != 1 ||
        SSL_CTX_use_PrivateKey_file(context, options.clientKey.c_str(), SSL_FILETYPE_PEM) != 1) {
      throw tlsFailure("Could not read ClientCert and ClientPrivateKey");
    }
    SSL_CTX_set_default_passwd_cb_userdata(context, nullptr);
  }
  return owner;
}

bool isIpAddress(const std::string& host) {
  ASN1_OCTET_STRING* address = a2i_IPADDRESS(host.c_str());
  const bool parsed = address != nullptr;
  ASN1_OCTET_STRING_free(address);
  return parsed;
}

class TlsStream final : public Stream {
 public:
  TlsStream(std::unique_ptr<Stream> socket, const TlsOptions& options)
      : socket_(std::move(socket)), ssl_(SSL_new(newTlsContext(options).get()), SSL_free) {
    if (ssl_ == nullptr) {
      throw tlsFailure("Could not start TLS");
    }
    SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  }

  void handshake(const std::string& host, const TlsOptions& options, const Deadline& deadline) {
    if (!isIpAddress(host)) {
      SSL_set_tlsext_host_name(ssl_.get(), host.c_str());
    }
    try {
      drive([&] { return SSL_connect(ssl_.get()); }, deadline);
    } catch (const Error& error) {
      const long verdict = SSL_get_verify_result(ssl_.get());
      if (options.verifiesChain && verdict != X509_V_OK) {
        throw untrustedCertificate(X509_verify_cert_error_string(verdict));
      }
      throw failedHandshake(error);
    }
    if (options.verifiesHost && !certificateNames(host)) {
      throw certificateOfAnotherHost(host);
    }
  }

  void write(std::string_view bytes, const Deadline& deadline) override {
    while (!bytes.empty()) {
      const auto size = static_cast<int>(std::min(bytes.size(), scratch_.size()));
      bytes.remove_prefix(
          drive([&] { return SSL_write(ssl_.get(), bytes.data(), size); }, deadline));
    }
  }

  size_t read(char* into, size_t capacity, const Deadline& deadline) override {
    const auto size = static_cast<int>(std::min<size_t>(capacity, INT_MAX));
    return drive([&] { return SSL_read(ssl_.get(), into, size); }, deadline);
  }

  bool isBroken() override { return socket_->isBroken(); }

 private:
  bool certificateNames(const std::string& host) const {
    X509* certificate = SSL_get0_peer_certificate(ssl_.get());
    if (certificate == nullptr) {
      return false;
    }
    return (isIpAddress(host)
                ? X509_check_ip_asc(certificate, host.c_str(), 0)
                : X509_check_host(certificate, host.data(), host.size(),
                                  X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, nullptr)) == 1;
  }

  /// Repeats a call of OpenSSL, moving records to and from the socket, until it succeeds.
  template <class Call>
  size_t drive(Call call, const Deadline& deadline) {
    while (true) {
      ERR_clear_error();
      const int result = call();
      if (result <= 0 && SSL_get_error(ssl_.get(), result) != SSL_ERROR_WANT_READ) {
        throw tlsFailure("The TLS connection failed");
      }
      flush(deadline);
      if (result > 0) {
        return static_cast<size_t>(result);
      }
      const size_t size = socket_->read(scratch_.data(), scratch_.size(), deadline);
      BIO_write(SSL_get_rbio(ssl_.get()), scratch_.data(), static_cast<int>(size));
    }
  }

  void flush(const Deadline& deadline) {
    size_t size = 0;
    while (BIO_read_ex(SSL_get_wbio(ssl_.get()), scratch_.data(), scratch_.size(), &size) == 1) {
      socket_->write({scratch_.data(), size}, deadline);
    }
  }

  std::unique_ptr<Stream> socket_;
  std::unique_ptr<SSL, decltype(&SSL_free)> ssl_;
  std::vector<char> scratch_ = std::vector<char>(size_t{64} * 1024);
};

}  // namespace

std::unique_ptr<Stream> startTls(std::unique_ptr<Stream> socket, const std::string& host,
                                 const TlsOptions& options, const Deadline& deadline) {
  auto stream = std::make_unique<TlsStream>(std::move(socket), options);
  stream->handshake(host, options, deadline);
  return stream;
}

}  // namespace skep
