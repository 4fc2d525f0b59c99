#include "hive/channel.h"

#include "net/http_link.h"
#include "net/socket_link.h"

namespace skep {
namespace {

Deadline replyDeadline(uint64_t seconds) {
  return {seconds, "HYT01", "The server did not answer within the connection timeout"};
}

Deadline urgentDeadline() {
  constexpr int kUrgentSeconds = 30;
  return replyDeadline(kUrgentSeconds);
}

}  // namespace

Channel::Channel(Options options, const Deadline& deadline)
    : options_(std::move(options)), link_(dial(deadline)) {}

Buffer Channel::call(const Request& request, Reply& reply, const Deadline& deadline,
                     std::chrono::seconds hold) {
  std::unique_lock lock(mutex_, std::defer_lock);
  if (!deadline.isSet()) {
    lock.lock();
  } else if (!lock.try_lock_for(std::chrono::milliseconds(deadline.millisLeft()))) {
    throw deadline.error();
  }
  return callLocked(request, reply, deadline.orEarlier(replyDeadline(timeout_).extendedBy(hold)));
}

void Channel::callUrgently(const Request& request) noexcept {
  constexpr std::chrono::milliseconds kPatience(100);
  try {
    std::unique_lock lock(mutex_, kPatience);
    if (!lock.owns_lock()) {
      if (tryOnSecondLink(request) ||
          !lock.try_lock_for(std::chrono::milliseconds(urgentDeadline().millisLeft()))) {
        return;
      }
    }
    Reply reply;
    callLocked(request, reply, urgentDeadline().orEarlier(replyDeadline(timeout_)));
  } catch (const std::exception&) {
    // The operation or the session has expired, or the server has gone.
  }
}

bool Channel::isBroken() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock.owns_lock() && (link_ == nullptr || link_->isBroken());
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
    const Deadline deadline = urgentDeadline().orEarlier(replyDeadline(timeout_));
    Reply reply;
    exchange(*dial(deadline), request, reply, deadline);
    return !reply.failure;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace skep
