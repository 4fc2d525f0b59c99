// TCP over POSIX sockets. They never block, so that every wait can have a deadline.
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "net/stream.h"

namespace skep {
namespace {

Error socketFailure(int number) { return linkFailure(std::generic_category().message(number)); }

class PosixSocket final : public Stream {
 public:
  explicit PosixSocket(int family)
      : descriptor_(socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    if (descriptor_ < 0) {
      throw socketFailure(errno);
    }
  }

  PosixSocket(const PosixSocket&) = delete;
  PosixSocket& operator=(const PosixSocket&) = delete;
  ~PosixSocket() override { close(descriptor_); }

  void connectTo(const addrinfo& address, const Deadline& deadline) {
    const int on = 1;
    setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(descriptor_, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    if (connect(descriptor_, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS) {
      throw socketFailure(errno);
    }
    await(POLLOUT, deadline);
    int result = 0;
    socklen_t size = sizeof result;
    getsockopt(descriptor_, SOL_SOCKET, SO_ERROR, &result, &size);
    if (result != 0) {
      throw socketFailure(result);
    }
  }

  void write(std::string_view bytes, const Deadline& deadline) override {
    while (!bytes.empty()) {
      const ssize_t sent = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent >= 0) {
        bytes.remove_prefix(static_cast<size_t>(sent));
      } else {
        awaitRetry(POLLOUT, deadline);
      }
    }
  }

  size_t read(char* into, size_t capacity, const Deadline& deadline) override {
    while (true) {
      const ssize_t received = recv(descriptor_, into, capacity, 0);
      if (received > 0) {
        return static_cast<size_t>(received);
      }
      if (received == 0) {
        throw linkFailure("The server closed the connection");
      }
      awaitRetry(POLLIN, deadline);
    }
  }

  bool isBroken() override {
    pollfd watched{descriptor_, POLLRDHUP, 0};
    return poll(&watched, 1, 0) > 0;
  }

 private:
  void awaitRetry(short event, const Deadline& deadline) const {
    if (errno != EAGAIN && errno != EINTR) {
      throw socketFailure(errno);
    }
    await(event, deadline);
  }

  void await(short event, const Deadline& deadline) const {
    pollfd watched{descriptor_, event, 0};
    while (!deadline.hasPassed()) {
      const int ready = poll(&watched, 1, deadline.millisLeft());
      if (ready > 0) {
        return;
      }
      if (ready < 0 && errno != EINTR) {
        throw socketFailure(errno);
      }
    }
    throw deadline.error();
  }

  int descriptor_;
};

}  // namespace

std::unique_ptr<Stream> connectSocket(const std::string& host, uint16_t port,
                                      const Deadline& deadline) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int code = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    throw linkFailure(std::string("The host is unknown: ") + gai_strerror(code));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);
  for (const addrinfo* address = found;; address = address->ai_next) {
    // An address that swallows packets must leave time for the next one.
    constexpr int kAttemptSeconds = 5;
    const bool isLast = address->ai_next == nullptr;
    try {
      auto socket = std::make_unique<PosixSocket>(address->ai_family);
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
