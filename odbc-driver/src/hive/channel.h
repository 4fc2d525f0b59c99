#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

#include "config/options.h"
#include "hive/replies.h"
#include "net/cookie_jar.h"
#include "net/link.h"
#include "thrift/request.h"

namespace skep {

/// Carries a session's calls, from any thread, one at a time. After a failure of the link or a
/// malformed reply nothing more can be trusted, so the channel stays broken.
class Channel {
 public:
  Channel(Options options, const Deadline& deadline);

  const Options& options() const { return options_; }

  /// The limit in seconds for the reply to each call that has no deadline of its own. Zero is none.
  void setTimeout(uint64_t seconds) { timeout_ = seconds; }

  /// Throws if the server reports a failure. Returns the bytes that `reply` may refer to. `hold` is
  /// how long the server may keep the call waiting on purpose.
  Buffer call(const Request& request, Reply& reply, const Deadline& deadline = {},
              std::chrono::seconds hold = {});

  /// For a cancel or a close, which must not wait behind a long poll or fetch: it takes a second
  /// connection if the first stays busy. Nobody can act on its failure, so that is not reported.
  void callUrgently(const Request& request) noexcept;

  bool isBroken();

 private:
  std::unique_lock<std::timed_mutex> awaitTurn(const Deadline& deadline);
  Deadline urgentDeadline() const;
  std::unique_ptr<Link> dial(const Deadline& deadline);
  Buffer callLocked(const Request& request, Reply& reply, const Deadline& deadline);
  Buffer exchange(Link& link, const Request& request, Reply& reply, const Deadline& deadline);
  bool tryOnSecondLink(const Request& request);

  const Options options_;
  CookieJar cookies_;
  std::atomic<uint64_t> timeout_ = 0;
  std::atomic<uint32_t> sequence_ = 0;
  std::timed_mutex queue_;
  std::timed_mutex mutex_;
  std::unique_ptr<Link> link_;  ///< Null once the channel is broken.
};

}  // namespace skep
