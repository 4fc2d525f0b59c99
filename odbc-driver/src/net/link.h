#pragma once

#include <string_view>

#include "base/buffer.h"
#include "base/deadline.h"

namespace skep {

/// A logged-in connection that carries one Thrift call at a time.
class Link {
 public:
  virtual ~Link() = default;

  /// Sends a call, and returns the reply or its first part.
  virtual Buffer exchange(std::string_view request, const Deadline& deadline) = 0;

  /// Adds to a reply that is not yet whole, or throws if no more can come.
  virtual void readMore(Buffer& reply, const Deadline& deadline) = 0;

  /// Whether the idle connection is known to be lost. It does not wait.
  virtual bool isBroken() = 0;
};

inline Error cutReply() { return malformedReply("it ends too soon"); }

}  // namespace skep
