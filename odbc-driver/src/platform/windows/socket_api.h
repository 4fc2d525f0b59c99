// What Winsock does differently from POSIX sockets.
#pragma once

#include <winsock2.h>
#include <ws2tcpip.h>

#include <string>

#include "base/error.h"
#include "platform/windows/win32.h"

namespace skep::sockets {

using Descriptor = SOCKET;

constexpr Descriptor kNone = INVALID_SOCKET;
constexpr int kSendFlags = 0;

inline int lastError() { return WSAGetLastError(); }
inline bool meansNotYet(int error) { return error == WSAEWOULDBLOCK; }
inline std::string message(int error) { return systemMessage(error); }
inline std::string resolverMessage(int error) { return systemMessage(error); }

inline void startUp() {
  static const int error = [] {
    WSADATA ignored;
    return WSAStartup(MAKEWORD(2, 2), &ignored);
  }();
  if (error != 0) {
    throw linkFailure("Could not start Winsock: " + message(error));
  }
}

/// The socket does not block, and child processes do not inherit it.
inline Descriptor open(int family) {
  const Descriptor socket = WSASocketW(family, SOCK_STREAM, IPPROTO_TCP, nullptr, 0,
                                       WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  u_long on = 1;
  if (socket != kNone) {
    ioctlsocket(socket, FIONBIO, &on);
  }
  return socket;
}

inline void close(Descriptor socket) { closesocket(socket); }

/// Answers as `poll` does. WSAPoll is not used, since older systems miss a failed connect in it.
inline int await(Descriptor socket, short event, int millis) {
  fd_set wanted{1, {socket}};
  fd_set failed = wanted;
  timeval limit{millis / 1000, millis % 1000 * 1000};
  return select(0, event == POLLIN ? &wanted : nullptr, event == POLLOUT ? &wanted : nullptr,
                &failed, &limit);
}

inline bool hasHungUp(Descriptor socket) {
  WSAPOLLFD watched{socket, POLLRDNORM, 0};
  return WSAPoll(&watched, 1, 0) > 0 && (watched.revents & (POLLHUP | POLLERR)) != 0;
}

}  // namespace skep::sockets
