#include "net/socket_link.h"

#include "base/bytes.h"
#include "net/sasl.h"
#include "net/stream.h"
#include "net/wrong_transport.h"

namespace skep {
namespace {

constexpr size_t kReadSize = size_t{512} * 1024;

/// A server sends a reply only when it has all of it, so a long pause inside one is a failure.
Deadline withStallLimit(const Deadline& deadline) {
  constexpr int kStallSeconds = 60;
  return deadline.orEarlier({kStallSeconds, "08S01", "The server stopped in mid-reply"});
}

/// Without SASL there are no frames, so only the parser can tell where a reply ends.
class UnframedLink final : public Link {
 public:
  explicit UnframedLink(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  Buffer exchange(std::string_view request, const Deadline& deadline) override {
    stream_->write(request, deadline);
    Buffer reply;
    read(reply, deadline);
    if (reply.data()[0] != kThriftFirstByte) {
      throw wrongTransport(reply.data()[0]);
    }
    return reply;
  }

  void readMore(Buffer& reply, const Deadline& deadline) override {
    read(reply, withStallLimit(deadline));
  }

  bool isBroken() override { return stream_->isBroken(); }

 private:
  void read(Buffer& reply, const Deadline& deadline) {
    const size_t room = std::clamp<size_t>(reply.size(), 4096, kReadSize);
    reply.commit(stream_->read(reply.prepare(room), room, deadline));
  }

  std::unique_ptr<Stream> stream_;
};

/// After SASL, a message travels in frames: usually one, or several if a security layer limits
/// them.
class FramedLink final : public Link {
 public:
  FramedLink(std::unique_ptr<Stream> stream, SecurityLayer layer)
      : stream_(std::move(stream)), layer_(std::move(layer)) {}

  Buffer exchange(std::string_view request, const Deadline& deadline) override {
    if (layer_.context == nullptr) {
      writeFrame(request, deadline);
    } else {
      for (size_t at = 0; at < request.size(); at += layer_.maxMessageSize) {
        const std::string_view part = request.substr(at, layer_.maxMessageSize);
        writeFrame(layer_.context->wrap(part, layer_.protection), deadline);
      }
    }
    Buffer reply;
    appendFrame(reply, readFrameSize(deadline), deadline);
    return reply;
  }

  /// A reply that goes on beyond a frame is more often damaged than split, so the wait is short.
  void readMore(Buffer& reply, const Deadline& deadline) override {
    constexpr int kNextFrameSeconds = 5;
    const Deadline soon(kNextFrameSeconds, "08S01",
                        "The server's reply is malformed: it ends too soon");
    appendFrame(reply, readFrameSize(deadline.orEarlier(soon)), deadline);
  }

  bool isBroken() override { return stream_->isBroken(); }

 private:
  void writeFrame(std::string_view payload, const Deadline& deadline) {
    std::string frame;
    appendBigEndian(frame, static_cast<uint32_t>(payload.size()));
    stream_->write(frame.append(payload), deadline);
  }

  size_t readFrameSize(const Deadline& deadline) {
    const auto size = loadBigEndian<uint32_t>(readExactly(*stream_, 4, deadline).data());
    if (size == 0 || size > Buffer::kMaxSize) {
      throw malformedReply("a frame is empty, or larger than 1 GB");
    }
    return size;
  }

  void appendFrame(Buffer& reply, size_t size, const Deadline& deadline) {
    if (layer_.context == nullptr) {
      appendBytes(reply, size, deadline);
    } else {
      Buffer wrapped;
      appendBytes(wrapped, size, deadline);
      reply.append(layer_.context->unwrap(wrapped.view(), layer_.protection));
    }
  }

  void appendBytes(Buffer& buffer, size_t count, const Deadline& deadline) {
    for (const size_t end = buffer.size() + count; buffer.size() < end;) {
      // The room doubles as bytes arrive, so that a false size costs no memory.
      const size_t room = std::min(end - buffer.size(), std::max(buffer.size(), kReadSize));
      buffer.commit(stream_->read(buffer.prepare(room), room, withStallLimit(deadline)));
    }
  }

  std::unique_ptr<Stream> stream_;
  SecurityLayer layer_;
};

}  // namespace

std::unique_ptr<Link> openSocketLink(const Options& options, const Deadline& deadline) {
  std::unique_ptr<Stream> stream = connectSocket(options.host, options.port, deadline);
  if (options.tls) {
    stream = startTls(std::move(stream), options.host, *options.tls, deadline);
  }
  if (options.transport == Transport::Binary) {
    return std::make_unique<UnframedLink>(std::move(stream));
  }
  SecurityLayer layer = negotiateSasl(*stream, options, deadline);
  return std::make_unique<FramedLink>(std::move(stream), std::move(layer));
}

}  // namespace skep
