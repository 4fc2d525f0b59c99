#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "config/options.h"

namespace skep {

enum class Mechanism { Kerberos, Spnego };

/// The client's side of a Kerberos login, with the tickets of the process's user.
class SecurityContext {
 public:
  virtual ~SecurityContext() = default;

  /// Answers the server's token, which is empty at first. Throws 28000.
  virtual std::string step(std::string_view token) = 0;
  virtual bool isEstablished() const = 0;

  virtual std::string wrap(std::string_view message, Protection protection) = 0;

  /// Throws if the message has less than the given protection.
  virtual std::string unwrap(std::string_view message, Protection protection) = 0;

  /// The largest message that is no larger than `wrappedSize` once it is wrapped.
  virtual size_t wrapLimit(uint32_t wrappedSize, Protection protection) = 0;
};

/// `platform/` implements it.
std::unique_ptr<SecurityContext> newSecurityContext(const KerberosOptions& options,
                                                    Mechanism mechanism);

}  // namespace skep
