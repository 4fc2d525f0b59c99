// TLS by Schannel. It works on memory, and the stream below it does all input and output, so that
// deadlines hold.
#include "net/stream.h"
#include "net/tls_errors.h"
#include "platform/windows/certificates.h"
#include "platform/windows/sspi_session.h"
// This header needs Windows' types, and has the UNICODE_STRING of the next.
#include <winternl.h>
// CMake defines SCHANNEL_USE_BLACKLISTS, without which this one lacks the settings for TLS 1.3.
#include <schannel.h>

namespace skep {
namespace {

void checkSchannel(SECURITY_STATUS status) {
  if (FAILED(status)) {
    throw linkFailure("The TLS connection failed: " + systemMessage(status));
  }
}

/// An empty buffer if there is none of the type.
SecBuffer findBuffer(std::span<const SecBuffer> buffers, ULONG type) {
  const auto found = std::ranges::find(buffers, type, &SecBuffer::BufferType);
  return found == buffers.end() ? secBuffer(type) : *found;
}

class SchannelStream final : public Stream {
 public:
  SchannelStream(std::unique_ptr<Stream> socket, std::string host, TlsOptions options)
      : socket_(std::move(socket)), host_(std::move(host)), options_(std::move(options)) {
    refuseClientCertificate(options_);
    TLS_PARAMETERS versions{};
    versions.grbitDisabledProtocols = SP_PROT_SSL2_CLIENT | SP_PROT_SSL3_CLIENT |
                                      SP_PROT_TLS1_0_CLIENT | SP_PROT_TLS1_1_CLIENT |
                                      (options_.requiresVersion13 ? SP_PROT_TLS1_2_CLIENT : 0);
    SCH_CREDENTIALS settings{};
    settings.dwVersion = SCH_CREDENTIALS_VERSION;
    // Schannel's own check knows only the system's roots, so `verify` does it instead.
    settings.dwFlags =
        SCH_CRED_MANUAL_CRED_VALIDATION | SCH_CRED_NO_DEFAULT_CREDS | SCH_USE_STRONG_CRYPTO;
    settings.cTlsParameters = 1;
    settings.pTlsParameters = &versions;
    checkSchannel(session_.acquire(UNISP_NAME_W, &settings));
  }

  void handshake(const Deadline& deadline) {
    try {
      negotiate(deadline);
    } catch (const Error& error) {
      throw failedHandshake(error);
    }
    verify();
    checkSchannel(session_.query(SECPKG_ATTR_STREAM_SIZES, &sizes_));
  }

  void write(std::string_view bytes, const Deadline& deadline) override {
    std::string record;
    for (size_t at = 0; at < bytes.size(); at += sizes_.cbMaximumMessage) {
      checkSchannel(
          session_.encrypt(0, secBuffer(SECBUFFER_STREAM_HEADER, nullptr, sizes_.cbHeader),
                           bytes.substr(at, sizes_.cbMaximumMessage),
                           secBuffer(SECBUFFER_STREAM_TRAILER, nullptr, sizes_.cbTrailer), record));
      socket_->write(record, deadline);
    }
  }

  size_t read(char* into, size_t capacity, const Deadline& deadline) override {
    while (plain_.empty()) {
      decryptRecord(deadline);
    }
    const size_t size = plain_.copy(into, capacity);
    plain_.erase(0, size);
    return size;
  }

  bool isBroken() override { return socket_->isBroken(); }

 private:
  void negotiate(const Deadline& deadline) {
    // With the last flag, a server that asks for a client certificate is told that there is none.
    constexpr ULONG kFlags = ISC_REQ_STREAM | ISC_REQ_ALLOCATE_MEMORY | ISC_REQ_CONFIDENTIALITY |
                             ISC_REQ_SEQUENCE_DETECT | ISC_REQ_REPLAY_DETECT |
                             ISC_REQ_USE_SUPPLIED_CREDS;
    while (true) {
      std::array input = {secBuffer(SECBUFFER_TOKEN, encrypted_.data(), encrypted_.size()),
                          secBuffer(SECBUFFER_EMPTY)};
      const SspiSession::Step step = session_.initialize(toUtf16(host_), kFlags, input);
      if (step.status == SEC_E_INCOMPLETE_MESSAGE) {
        receive(deadline);
        continue;
      }
      checkSchannel(step.status);
      keepUnread(input);
      socket_->write(step.token, deadline);
      if (step.status == SEC_E_OK) {
        return;
      }
      if (encrypted_.empty()) {
        receive(deadline);
      }
    }
  }

  void verify() {
    const CERT_CONTEXT* presented = nullptr;
    checkSchannel(session_.query(SECPKG_ATTR_REMOTE_CERT_CONTEXT, &presented));
    const std::unique_ptr<const CERT_CONTEXT, decltype(&CertFreeCertificateContext)> certificate(
        presented, CertFreeCertificateContext);
    if (certificate == nullptr) {
      throw untrustedCertificate("it sent none");
    }
    verifyServerCertificate(*certificate, host_, options_);
  }

  void decryptRecord(const Deadline& deadline) {
    if (encrypted_.empty()) {
      receive(deadline);
    }
    std::array parts = {secBuffer(SECBUFFER_DATA, encrypted_.data(), encrypted_.size()),
                        secBuffer(SECBUFFER_EMPTY), secBuffer(SECBUFFER_EMPTY),
                        secBuffer(SECBUFFER_EMPTY)};
    const SECURITY_STATUS status = session_.decrypt(parts, nullptr);
    if (status == SEC_E_INCOMPLETE_MESSAGE) {
      receive(deadline);
      return;
    }
    if (status == SEC_I_CONTEXT_EXPIRED) {
      throw linkFailure("The server closed the connection");
    }
    checkSchannel(status);
    // The first buffer held the input, so the plain text is in a later one.
    plain_ = bytesOf(findBuffer(std::span(parts).subspan(1), SECBUFFER_DATA));
    keepUnread(parts);
    // TLS 1.3's session tickets and key updates arrive in this way.
    if (status == SEC_I_RENEGOTIATE) {
      handshake(deadline);
    }
  }

  void keepUnread(std::span<const SecBuffer> buffers) {
    encrypted_.erase(0, encrypted_.size() - findBuffer(buffers, SECBUFFER_EXTRA).cbBuffer);
  }

  void receive(const Deadline& deadline) {
    // No record is near this size, and no handshake message should be.
    constexpr size_t kMaxUnread = 1 << 20;
    if (encrypted_.size() > kMaxUnread) {
      throw malformedReply("a TLS message is too large");
    }
    std::array<char, 32 * 1024> bytes;
    encrypted_.append(bytes.data(), socket_->read(bytes.data(), bytes.size(), deadline));
  }

  std::unique_ptr<Stream> socket_;
  std::string host_;
  TlsOptions options_;
  SspiSession session_;
  SecPkgContext_StreamSizes sizes_{};
  std::string encrypted_;  ///< Received, and not yet taken by Schannel.
  std::string plain_;      ///< Decrypted, and not yet read.
};

}  // namespace

std::unique_ptr<Stream> startTls(std::unique_ptr<Stream> socket, const std::string& host,
                                 const TlsOptions& options, const Deadline& deadline) {
  auto stream = std::make_unique<SchannelStream>(std::move(socket), host, options);
  stream->handshake(deadline);
  return stream;
}

}  // namespace skep
