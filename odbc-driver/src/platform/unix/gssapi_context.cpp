// Kerberos by GSSAPI.
#include <gssapi/gssapi.h>
#include <gssapi/gssapi_krb5.h>

#include <array>

#include "base/error.h"
#include "net/security_context.h"

namespace skep {
namespace {

/// A buffer that the library fills.
class GssOutput {
 public:
  GssOutput() = default;
  GssOutput(const GssOutput&) = delete;
  GssOutput& operator=(const GssOutput&) = delete;
  ~GssOutput() {
    OM_uint32 minor = 0;
    gss_release_buffer(&minor, &buffer_);
  }

  gss_buffer_t get() { return &buffer_; }

  std::string text() const {
    return std::string(std::string_view(static_cast<const char*>(buffer_.value), buffer_.length));
  }

 private:
  gss_buffer_desc buffer_{0, nullptr};
};

gss_buffer_desc gssInput(std::string_view bytes) {
  return {bytes.size(), const_cast<char*>(bytes.data())};
}

std::string gssMessage(OM_uint32 code, int kind) {
  OM_uint32 minor = 0;
  OM_uint32 more = 0;
  GssOutput message;
  gss_display_status(&minor, code, kind, GSS_C_NO_OID, &more, message.get());
  return message.text();
}

void checkGss(OM_uint32 major, OM_uint32 minor, const char* sqlState) {
  if (major != GSS_S_COMPLETE && major != GSS_S_CONTINUE_NEEDED) {
    throw Error(sqlState, "Kerberos failed: " + (minor == 0 ? gssMessage(major, GSS_C_GSS_CODE)
                                                            : gssMessage(minor, GSS_C_MECH_CODE)));
  }
}

class GssapiContext final : public SecurityContext {
 public:
  GssapiContext(const KerberosOptions& options, Mechanism mechanism) : mechanism_(mechanism) {
    // With no realm, the library finds it from the host's name.
    const bool hasRealm = !options.realm.empty();
    const std::string name = hasRealm ? options.service + "/" + options.host + "@" + options.realm
                                      : options.service + "@" + options.host;
    gss_buffer_desc input = gssInput(name);
    OM_uint32 minor = 0;
    const OM_uint32 major = gss_import_name(
        &minor, &input, hasRealm ? GSS_KRB5_NT_PRINCIPAL_NAME : GSS_C_NT_HOSTBASED_SERVICE,
        &server_);
    checkGss(major, minor, "28000");
  }

  GssapiContext(const GssapiContext&) = delete;
  GssapiContext& operator=(const GssapiContext&) = delete;
  ~GssapiContext() override {
    OM_uint32 minor = 0;
    gss_delete_sec_context(&minor, &context_, GSS_C_NO_BUFFER);
    gss_release_name(&minor, &server_);
  }

  std::string step(std::string_view token) override {
    static std::array<unsigned char, 6> spnegoId = {0x2B, 6, 1, 5, 5, 2};  // 1.3.6.1.5.5.2
    static gss_OID_desc spnego{spnegoId.size(), spnegoId.data()};
    // HTTP has one round, in which the server cannot prove itself; TLS does that.
    const bool isHttp = mechanism_ == Mechanism::Spnego;
    const OM_uint32 flags =
        isHttp ? 0 : GSS_C_MUTUAL_FLAG | GSS_C_SEQUENCE_FLAG | GSS_C_INTEG_FLAG | GSS_C_CONF_FLAG;
    gss_buffer_desc input = gssInput(token);
    GssOutput output;
    OM_uint32 minor = 0;
    const OM_uint32 major = gss_init_sec_context(
        &minor, GSS_C_NO_CREDENTIAL, &context_, server_, isHttp ? &spnego : gss_mech_krb5, flags, 0,
        GSS_C_NO_CHANNEL_BINDINGS, &input, nullptr, output.get(), nullptr, nullptr);
    checkGss(major, minor, "28000");
    established_ = major == GSS_S_COMPLETE;
    return output.text();
  }

  bool isEstablished() const override { return established_; }

  std::string wrap(std::string_view message, Protection protection) override {
    gss_buffer_desc input = gssInput(message);
    GssOutput output;
    OM_uint32 minor = 0;
    const OM_uint32 major = gss_wrap(&minor, context_, protection == kConfidentiality,
                                     GSS_C_QOP_DEFAULT, &input, nullptr, output.get());
    checkGss(major, minor, "08S01");
    return output.text();
  }

  std::string unwrap(std::string_view message, Protection protection) override {
    gss_buffer_desc input = gssInput(message);
    GssOutput output;
    OM_uint32 minor = 0;
    int encrypted = 0;
    const OM_uint32 major = gss_unwrap(&minor, context_, &input, output.get(), &encrypted, nullptr);
    checkGss(major, minor, "08S01");
    if (protection == kConfidentiality && encrypted == 0) {
      throw malformedReply("it is not encrypted");
    }
    return output.text();
  }

  size_t wrapLimit(uint32_t wrappedSize, Protection protection) override {
    OM_uint32 minor = 0;
    OM_uint32 limit = 0;
    const OM_uint32 major = gss_wrap_size_limit(&minor, context_, protection == kConfidentiality,
                                                GSS_C_QOP_DEFAULT, wrappedSize, &limit);
    checkGss(major, minor, "08S01");
    return limit;
  }

 private:
  Mechanism mechanism_;
  gss_name_t server_ = GSS_C_NO_NAME;
  gss_ctx_id_t context_ = GSS_C_NO_CONTEXT;
  bool established_ = false;
};

}  // namespace

std::unique_ptr<SecurityContext> newSecurityContext(const KerberosOptions& options,
                                                    Mechanism mechanism) {
  return std::make_unique<GssapiContext>(options, mechanism);
}

}  // namespace skep
