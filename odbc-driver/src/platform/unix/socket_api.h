// What POSIX sockets do differently from Winsock.
#pragma once

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace skep::sockets {

using Descriptor = int;

constexpr Descriptor kNone = -1;
constexpr int kSendFlags = MSG_NOSIGNAL;

inline int lastError() { return errno; }
inline bool meansNotYet(int error) {
  return error == EAGAIN || error == EINPROGRESS || error == EINTR;
}
inline std::string message(int error) { return std::generic_category().message(error); }
inline std::string resolverMessage(int error) { return gai_strerror(error); }

inline void startUp() {}

/// The socket does not block, and child processes do not inherit it.
inline Descriptor open(int family) {
  return socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

using ::close;

inline int await(Descriptor socket, short event, int millis) {
  pollfd watched{socket, event, 0};
  return poll(&watched, 1, millis);
}

inline bool hasHungUp(Descriptor socket) { return await(socket, POLLRDHUP, 0) > 0; }

}  // namespace skep::sockets
