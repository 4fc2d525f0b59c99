#include "net/sasl.h"

#include <bit>

#include "base/bytes.h"
#include "base/text.h"
#include "net/wrong_transport.h"

namespace skep {
namespace {

enum class SaslStatus : char { Start = 1, Ok = 2, Bad = 3, Failure = 4, Complete = 5 };

/// Servers refuse a wrong transport or mechanism in the same way as a wrong password.
Error saslRefusal(const std::string& reason) {
  if (contains(reason, "uses TLS")) {
    return wrongTransport('\x15');
  }
  if (contains(reason, "uses NOSASL")) {
    return wrongTransport(kThriftFirstByte);
  }
  const char* advice = contains(reason, "Unsupported mechanism") ? ". Check AuthMech" : "";
  return {"28000", "The server refused the login: " + reason + advice};
}

class SaslExchange {
 public:
  SaslExchange(Stream& stream, const Deadline& deadline) : stream_(stream), deadline_(deadline) {}

  /// Messages leave together, when an answer is awaited.
  void send(SaslStatus status, std::string_view payload) {
    unsent_ += static_cast<char>(status);
    appendBigEndian(unsent_, static_cast<uint32_t>(payload.size()));
    unsent_ += payload;
  }

  std::string receive(SaslStatus expected) {
    constexpr uint32_t kMaxPayload = 1 << 20;
    stream_.write(std::exchange(unsent_, {}), deadline_);
    const char first = readExactly(stream_, 1, deadline_).front();
    const auto status = static_cast<SaslStatus>(first);
    if (status < SaslStatus::Ok || status > SaslStatus::Complete) {
      throw wrongTransport(first);
    }
    const auto size = loadBigEndian<uint32_t>(readExactly(stream_, 4, deadline_).data());
    if (size > kMaxPayload) {
      throw malformedReply("a SASL message is too large");
    }
    std::string payload = readExactly(stream_, size, deadline_);
    if (status == SaslStatus::Bad || status == SaslStatus::Failure) {
      throw saslRefusal(payload);
    }
    if (status != expected) {
      throw malformedReply("a SASL message is out of order");
    }
    return payload;
  }

 private:
  Stream& stream_;
  const Deadline& deadline_;
  std::string unsent_;
};

/// RFC 4752: a context is established, and then the two sides agree on a security layer.
SecurityLayer negotiateGssapi(SaslExchange& exchange, const KerberosOptions& options) {
  constexpr uint32_t kSizeBits = 0xFFFFFF;
  std::unique_ptr<SecurityContext> context = newSecurityContext(options, Mechanism::Kerberos);
  exchange.send(SaslStatus::Start, "GSSAPI");
  std::string challenge;
  do {
    exchange.send(SaslStatus::Ok, context->step(challenge));
    challenge = exchange.receive(SaslStatus::Ok);
  } while (!context->isEstablished());

  const std::string offer = context->unwrap(challenge, kIntegrity);
  if (offer.size() != sizeof(uint32_t)) {
    throw malformedReply("the offer of SASL security layers has the wrong size");
  }
  const auto offered = loadBigEndian<uint32_t>(offer.data());
  const uint32_t strongest = std::bit_floor(offered >> 24 & options.protections);
  if (strongest == 0) {
    throw Error("28000", "The server does not offer the protection that SaslQOP asks for");
  }
  const auto protection = static_cast<Protection>(strongest);
  std::string choice;
  appendBigEndian(choice, strongest << 24 | (protection == kAuthentication ? 0 : kSizeBits));
  exchange.send(SaslStatus::Complete, context->wrap(choice, kIntegrity));
  exchange.receive(SaslStatus::Complete);
  if (protection == kAuthentication) {
    return {};
  }
  const size_t limit = context->wrapLimit(offered & kSizeBits, protection);
  if (limit == 0) {
    throw malformedReply("the SASL security layer has no room for a message");
  }
  return {std::move(context), protection, limit};
}

}  // namespace

SecurityLayer negotiateSasl(Stream& stream, const Options& options, const Deadline& deadline) {
  SaslExchange exchange(stream, deadline);
  if (options.login == Login::Kerberos) {
    return negotiateGssapi(exchange, options.kerberos);
  }
  exchange.send(SaslStatus::Start, "PLAIN");
  exchange.send(SaslStatus::Complete, '\0' + options.user + '\0' + options.password);
  exchange.receive(SaslStatus::Complete);
  return {};
}

}  // namespace skep
