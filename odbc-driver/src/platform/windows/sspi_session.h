// The calls of SSPI, which serves both TLS and Kerberos.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "platform/windows/win32.h"
// This header needs Windows' types.
#include <security.h>

namespace skep {

inline SecBuffer secBuffer(ULONG type, char* data = nullptr, size_t size = 0) {
  return {static_cast<ULONG>(size), type, data};
}

inline std::string_view bytesOf(const SecBuffer& buffer) {
  return {static_cast<const char*>(buffer.pvBuffer), buffer.cbBuffer};
}

inline SecBufferDesc describe(std::span<SecBuffer> buffers) {
  return {SECBUFFER_VERSION, static_cast<ULONG>(buffers.size()), buffers.data()};
}

/// The client's credentials for one security package, and the context that it makes with them.
class SspiSession {
 public:
  struct Step {
    SECURITY_STATUS status;
    ULONG granted;      ///< The ISC_RET flags.
    std::string token;  ///< For the server.
  };

  SspiSession() {
    SecInvalidateHandle(&credentials_);
    SecInvalidateHandle(&context_);
  }

  SspiSession(const SspiSession&) = delete;
  SspiSession& operator=(const SspiSession&) = delete;
  ~SspiSession() {
    if (SecIsValidHandle(&context_)) {
      DeleteSecurityContext(&context_);
    }
    if (SecIsValidHandle(&credentials_)) {
      FreeCredentialsHandle(&credentials_);
    }
  }

  SECURITY_STATUS acquire(std::wstring package, void* settings) {
    TimeStamp expiry;
    return AcquireCredentialsHandleW(nullptr, package.data(), SECPKG_CRED_OUTBOUND, nullptr,
                                     settings, nullptr, nullptr, &credentials_, &expiry);
  }

  /// One round of the handshake. The first takes no input.
  Step initialize(std::wstring target, ULONG flags, std::span<SecBuffer> input) {
    const bool isFirst = !SecIsValidHandle(&context_);
    SecBufferDesc inputs = describe(input);
    constexpr size_t kMaxTokenSize = 65535;
    const bool allocates = (flags & ISC_REQ_ALLOCATE_MEMORY) != 0;
    std::string room(allocates ? 0 : kMaxTokenSize, '\0');
    std::array output = {
        secBuffer(SECBUFFER_TOKEN, allocates ? nullptr : room.data(), room.size())};
    SecBufferDesc outputs = describe(output);
    TimeStamp expiry;
    Step step{};
    step.status = InitializeSecurityContextW(
        &credentials_, isFirst ? nullptr : &context_, target.data(), flags, 0, SECURITY_NATIVE_DREP,
        isFirst ? nullptr : &inputs, 0, &context_, &outputs, &step.granted, &expiry);
    step.token = bytesOf(output[0]);
    if (allocates && output[0].pvBuffer != nullptr) {
      FreeContextBuffer(output[0].pvBuffer);
    }
    return step;
  }

  SECURITY_STATUS query(ULONG attribute, void* into) {
    return QueryContextAttributesW(&context_, attribute, into);
  }

  /// Protects a message, and returns it between its header and its trailer in `sealed`.
  SECURITY_STATUS encrypt(ULONG quality, SecBuffer header, std::string_view message,
                          SecBuffer trailer, std::string& sealed) {
    std::string room(header.cbBuffer, '\0');
    room.append(message).append(trailer.cbBuffer, '\0');
    char* data = room.data() + header.cbBuffer;
    header.pvBuffer = room.data();
    trailer.pvBuffer = data + message.size();
    std::array parts = {header, secBuffer(SECBUFFER_DATA, data, message.size()), trailer,
                        secBuffer(SECBUFFER_EMPTY)};
    SecBufferDesc described = describe(parts);
    const SECURITY_STATUS status = EncryptMessage(&context_, quality, &described, 0);
    if (status == SEC_E_OK) {
      // The header and the trailer may have shrunk.
      sealed.assign(bytesOf(parts[0])).append(bytesOf(parts[1])).append(bytesOf(parts[2]));
    }
    return status;
  }

  SECURITY_STATUS decrypt(std::span<SecBuffer> parts, ULONG* quality) {
    SecBufferDesc described = describe(parts);
    return DecryptMessage(&context_, &described, 0, quality);
  }

 private:
  CredHandle credentials_;
  CtxtHandle context_;
};

}  // namespace skep
