// Kerberos by SSPI, with the tickets of the user who is signed in to Windows.
#include "base/error.h"
#include "base/text.h"
#include "net/security_context.h"
#include "platform/windows/sspi_session.h"

namespace skep {
namespace {

void checkKerberos(SECURITY_STATUS status, const char* sqlState) {
  if (status != SEC_E_OK && status != SEC_I_CONTINUE_NEEDED) {
    throw Error(sqlState, "Kerberos failed: " + systemMessage(status));
  }
}

class SspiKerberos final : public SecurityContext {
 public:
  SspiKerberos(const KerberosOptions& options, Mechanism mechanism)
      : isHttp_(mechanism == Mechanism::Spnego),
        server_(options.service + "/" + options.host +
                (options.realm.empty() ? "" : "@" + options.realm)) {
    checkKerberos(session_.acquire(isHttp_ ? L"Negotiate" : L"Kerberos", nullptr), "28000");
  }

  std::string step(std::string_view token) override {
    // HTTP has one round, in which the server cannot prove itself; TLS does that.
    const ULONG flags = isHttp_ ? 0
                                : ISC_REQ_MUTUAL_AUTH | ISC_REQ_SEQUENCE_DETECT |
                                      ISC_REQ_INTEGRITY | ISC_REQ_CONFIDENTIALITY;
    std::string received(token);
    std::array input = {secBuffer(SECBUFFER_TOKEN, received.data(), received.size())};
    SspiSession::Step step = session_.initialize(toUtf16(server_), flags, input);
    checkKerberos(step.status, "28000");
    // Negotiate turns to NTLM when it gets no ticket, and servers take only Kerberos.
    if (isHttp_ && contains(step.token, "NTLMSSP")) {
      throw Error("28000", "Kerberos failed: Windows could get no ticket for " + server_);
    }
    established_ = step.status == SEC_E_OK;
    // GSSAPI fails by itself in this case, but SSPI only leaves out the flag.
    if (established_ && !isHttp_ && (step.granted & ISC_RET_MUTUAL_AUTH) == 0) {
      throw Error("28000", "Kerberos failed: the server did not prove that it is " + server_);
    }
    return std::move(step.token);
  }

  bool isEstablished() const override { return established_; }

  std::string wrap(std::string_view message, Protection protection) override {
    const SecPkgContext_Sizes overhead = sizes();
    std::string wrapped;
    checkKerberos(
        session_.encrypt(protection == kConfidentiality ? 0 : SECQOP_WRAP_NO_ENCRYPT,
                         secBuffer(SECBUFFER_TOKEN, nullptr, overhead.cbSecurityTrailer), message,
                         secBuffer(SECBUFFER_PADDING, nullptr, overhead.cbBlockSize), wrapped),
        "08S01");
    return wrapped;
  }

  std::string unwrap(std::string_view message, Protection protection) override {
    std::string wrapped(message);
    std::array parts = {secBuffer(SECBUFFER_STREAM, wrapped.data(), wrapped.size()),
                        secBuffer(SECBUFFER_DATA)};
    ULONG quality = 0;
    checkKerberos(session_.decrypt(parts, &quality), "08S01");
    if (protection == kConfidentiality && quality == SECQOP_WRAP_NO_ENCRYPT) {
      throw malformedReply("it is not encrypted");
    }
    return std::string(bytesOf(parts[1]));
  }

  size_t wrapLimit(uint32_t wrappedSize, Protection /*protection*/) override {
    const SecPkgContext_Sizes overhead = sizes();
    return wrappedSize -
           std::min<size_t>(wrappedSize, overhead.cbSecurityTrailer + overhead.cbBlockSize);
  }

 private:
  SecPkgContext_Sizes sizes() {
    SecPkgContext_Sizes sizes{};
    checkKerberos(session_.query(SECPKG_ATTR_SIZES, &sizes), "08S01");
    return sizes;
  }

  bool isHttp_;
  std::string server_;
  SspiSession session_;
  bool established_ = false;
};

}  // namespace

std::unique_ptr<SecurityContext> newSecurityContext(const KerberosOptions& options,
                                                    Mechanism mechanism) {
  return std::make_unique<SspiKerberos>(options, mechanism);
}

}  // namespace skep
