// TCP over POSIX sockets or Winsock. The socket never blocks, so every wait can have a deadline.
#ifdef _WIN32
#include "platform/windows/socket_api.h"
#else
#include "platform/unix/socket_api.h"
#endif

#include "net/stream.h"

namespace skep {
namespace {

Error socketFailure(int number) { return linkFailure(sockets::message(number)); }

/// Winsock counts bytes in an int.
int transferSize(size_t size) { return static_cast<int>(std::min<size_t>(size, INT_MAX)); }

class TcpSocket final : public Stream {
 public:
  explicit TcpSocket(int family) : descriptor_(sockets::open(family)) {
    if (descriptor_ == sockets::kNone) {
      throw socketFailure(sockets::lastError());
    }
  }

  TcpSocket(const TcpSocket&) = delete;
  TcpSocket& operator=(const TcpSocket&) = delete;
  ~TcpSocket() override { sockets::close(descriptor_); }

  void connectTo(const addrinfo& address, const Deadline& deadline) {
    turnOn(IPPROTO_TCP, TCP_NODELAY);
    turnOn(SOL_SOCKET, SO_KEEPALIVE);
    if (connect(descriptor_, address.ai_addr, static_cast<socklen_t>(address.ai_addrlen)) != 0) {
      awaitRetry(POLLOUT, deadline);
    }
    int result = 0;
    socklen_t size = sizeof result;
    getsockopt(descriptor_, SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&result), &size);
    if (result != 0) {
      throw socketFailure(result);
    }
  }

  void write(std::string_view bytes, const Deadline& deadline) override {
    while (!bytes.empty()) {
      const auto sent =
          send(descriptor_, bytes.data(), transferSize(bytes.size()), sockets::kSendFlags);
      if (sent >= 0) {
        bytes.remove_prefix(static_cast<size_t>(sent));
      } else {
        awaitRetry(POLLOUT, deadline);
      }
    }
  }

  size_t read(char* into, size_t capacity, const Deadline& deadline) override {
    while (true) {
      const auto received = recv(descriptor_, into, transferSize(capacity), 0);
      if (received > 0) {
        return static_cast<size_t>(received);
      }
      if (received == 0) {
        throw linkFailure("The server closed the connection");
      }
      awaitRetry(POLLIN, deadline);
    }
  }

  bool isBroken() override { return sockets::hasHungUp(descriptor_); }

 private:
  void turnOn(int level, int option) const {
    const int on = 1;
    setsockopt(descriptor_, level, option, reinterpret_cast<const char*>(&on), sizeof on);
  }

  static void throwUnlessNotYet() {
    if (const int error = sockets::lastError(); !sockets::meansNotYet(error)) {
      throw socketFailure(error);
    }
  }

  /// Follows a call that failed, and returns when it is worth repeating.
  void awaitRetry(short event, const Deadline& deadline) const {
    throwUnlessNotYet();
    while (!deadline.hasPassed()) {
      const int ready = sockets::await(descriptor_, event, deadline.millisLeft());
      if (ready > 0) {
        return;
      }
      if (ready < 0) {
        throwUnlessNotYet();
      }
    }
    throw deadline.error();
  }

  sockets::Descriptor descriptor_;
};

}  // namespace

std::unique_ptr<Stream> connectSocket(const std::string& host, uint16_t port,
                                      const Deadline& deadline) {
  sockets::startUp();
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int code = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    throw linkFailure("The host is unknown: " + sockets::resolverMessage(code));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);
  for (const addrinfo* address = found;; address = address->ai_next) {
    // An address that swallows packets must leave time for the next one.
    constexpr int kAttemptSeconds = 5;
    const bool isLast = address->ai_next == nullptr;
    try {
      auto socket = std::make_unique<TcpSocket>(address->ai_family);
      socket->connectTo(*address, deadline.orEarlier({isLast ? 0U : kAttemptSeconds, "", ""}));
      return socket;
    } catch (const Error&) {
      if (isLast) {
        throw;
      }
    }
  }
}

}  // namespace skep
