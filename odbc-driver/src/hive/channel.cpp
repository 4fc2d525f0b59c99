#include "hive/channel.h"

#include "net/http_link.h"
#include "net/socket_link.h"

namespace skep {
namespace {

Deadline replyDeadline(uint64_t seconds) {
  return {seconds, "HYT01", "The server did not answer within the connection timeout"};
}

/// Locks the mutex, unless the deadline passes first.
std::unique_lock<std::timed_mutex> lockBy(std::timed_mutex& mutex, const Deadline& deadline) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(deadline.millisLeft()))) {
    if (deadline.hasPassed()) {
      throw deadline.error();
    }
  }
  return lock;
}

}  // namespace

Channel::Channel(Options options, const Deadline& deadline)
    : options_(std::move(options)), link_(dial(deadline)) {}

Buffer Channel::call(const Request& request, Reply& reply, const Deadline& deadline,
                     std::chrono::seconds hold) {
  const std::unique_lock lock = awaitTurn(deadline);
  return callLocked(request, reply,
                    deadline.isSet() ? deadline : replyDeadline(timeout_).extendedBy(hold));
}

void Channel::callUrgently(const Request& request) noexcept {
  constexpr std::chrono::milliseconds kLongestWait(100);
  try {
    std::unique_lock lock(mutex_, kLongestWait);
    if (!lock.owns_lock()) {
      if (tryOnSecondLink(request)) {
        return;
      }
      lock = awaitTurn(urgentDeadline());
    }
    Reply reply;
    callLocked(request, reply, urgentDeadline());
  } catch (const std::exception&) {
    // The operation or the session has expired, or the server has gone.
  }
}

bool Channel::isBroken() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock.owns_lock() && (link_ == nullptr || link_->isBroken());
}

/// A thread that polls takes the link again at once, and would starve the others if it did not have
/// to queue behind the one that is waiting.
std::unique_lock<std::timed_mutex> Channel::awaitTurn(const Deadline& deadline) {
  const std::unique_lock nextInLine = lockBy(queue_, deadline);
  return lockBy(mutex_, deadline);
}

/// Stopping a statement takes the server a while, which a short connection timeout must allow for.
Deadline Channel::urgentDeadline() const {
  constexpr int kLongestSeconds = 30;
  constexpr std::chrono::seconds kTimeToStop(10);
  return replyDeadline(kLongestSeconds).orEarlier(replyDeadline(timeout_).extendedBy(kTimeToStop));
}

std::unique_ptr<Link> Channel::dial(const Deadline& deadline) {
  return options_.transport == Transport::Http ? openHttpLink(options_, cookies_)
                                               : openSocketLink(options_, deadline);
}

Buffer Channel::callLocked(const Request& request, Reply& reply, const Deadline& deadline) {
  if (link_ == nullptr) {
    throw linkFailure("The connection to the server has been lost");
  }
  Buffer bytes;
  try {
    bytes = exchange(*link_, request, reply, deadline);
  } catch (...) {
    link_.reset();
    throw;
  }
  if (reply.failure) {
    if (reply.failure->meansSessionIsGone()) {
      link_.reset();
    }
    throw reply.failure->toError();
  }
  return bytes;
}

Buffer Channel::exchange(Link& link, const Request& request, Reply& reply,
                         const Deadline& deadline) {
  const auto sequence = static_cast<int32_t>(++sequence_);
  Buffer bytes = link.exchange(request.encode(sequence), deadline);
  Reader in(bytes, [&] { link.readMore(bytes, deadline); });
  reply.read(in, request.method(), sequence);
  return bytes;
}

/// This fails behind a load balancer that leads the second connection to another server.
bool Channel::tryOnSecondLink(const Request& request) {
  try {
    const Deadline deadline = urgentDeadline();
    Reply reply;
    exchange(*dial(deadline), request, reply, deadline);
    return !reply.failure;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace skep
