#pragma once

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdint>

#include "base/error.h"

namespace skep {

/// The time at which a wait ends, with the error that then says which limit has passed.
class Deadline {
 public:
  /// A deadline that never passes.
  Deadline() = default;

  /// Zero seconds is no limit, as everywhere in ODBC. The texts must be literals.
  Deadline(uint64_t seconds, const char* sqlState, const char* message)
      : sqlState_(sqlState), message_(message) {
    if (seconds > 0 && seconds < INT_MAX) {
      end_ = Clock::now() + std::chrono::seconds(seconds);
    }
  }

  static Deadline ofQuery(uint64_t seconds) { return {seconds, "HYT00", "The query timed out"}; }

  Deadline orEarlier(const Deadline& other) const { return other.end_ < end_ ? other : *this; }

  Deadline extendedBy(std::chrono::seconds grace) const {
    Deadline later = *this;
    if (isSet()) {
      later.end_ += grace;
    }
    return later;
  }

  bool isSet() const { return end_ != Clock::time_point::max(); }
  bool hasPassed() const { return isSet() && Clock::now() >= end_; }

  /// At least 1, since libraries take 0 for no limit.
  int millisLeft() const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(end_ - Clock::now()).count();
    return static_cast<int>(std::clamp<int64_t>(left, 1, INT_MAX));
  }

  Error error() const { return {sqlState_, message_}; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point end_ = Clock::time_point::max();
  const char* sqlState_ = "";
  const char* message_ = "";
};

}  // namespace skep
