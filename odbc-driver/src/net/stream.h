#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/deadline.h"
#include "config/options.h"

namespace skep {

/// A connection that carries bytes. Its methods throw 08S01 when it fails or ends.
class Stream {
 public:
  virtual ~Stream() = default;

  virtual void write(std::string_view bytes, const Deadline& deadline) = 0;

  /// Waits for at least one byte.
  virtual size_t read(char* into, size_t capacity, const Deadline& deadline) = 0;

  /// Whether the peer has hung up on an idle connection. It does not wait.
  virtual bool isBroken() = 0;
};

inline std::string readExactly(Stream& stream, size_t size, const Deadline& deadline) {
  std::string bytes(size, '\0');
  for (size_t at = 0; at < size;) {
    at += stream.read(bytes.data() + at, size - at, deadline);
  }
  return bytes;
}

// `platform/` implements these.
std::unique_ptr<Stream> connectSocket(const std::string& host, uint16_t port,
                                      const Deadline& deadline);
std::unique_ptr<Stream> startTls(std::unique_ptr<Stream> socket, const std::string& host,
                                 const TlsOptions& options, const Deadline& deadline);

}  // namespace skep
