#include "net/socket_link.h"

#include "base/bytes.h"
#include "net/sasl.h"
#include "net/stream.h"
#include "net/wrong_transport.h"

namespace skep {
namespace {

constexpr size_t kReadSize = size_t{256} * 1024;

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

/// After SASL, a message is one frame. A security layer limits frames, so there it may be several.
class FramedLink final : public Link {
 public:
  FramedLink(std::unique_ptr<Stream> stream, SecurityLayer layer)
      : stream_(std::move(stream)), layer_(std::move(layer)) {}

  Buffer exchange(std::string_view request, const Deadline& deadline) override {
    if (layer_.context == nullptr) {
      writeFrame(request, deadline);
      return readFrame(deadline);
    }
    for (size_t at = 0; at < request.size(); at += layer_.maxMessageSize) {
      const std::string_view part = request.substr(at, layer_.maxMessageSize);
      writeFrame(layer_.context->wrap(part, layer_.protection), deadline);
    }
    Buffer reply;
    unwrapFrame(reply, deadline);
    return reply;
  }

  void readMore(Buffer& reply, const Deadline& deadline) override {
    if (layer_.context == nullptr) {
      throw cutReply();
    }
    unwrapFrame(reply, withStallLimit(deadline));
  }

  bool isBroken() override { return stream_->isBroken(); }

 private:
  void writeFrame(std::string_view payload, const Deadline& deadline) {
    std::string frame;
    appendBigEndian(frame, static_cast<uint32_t>(payload.size()));
    stream_->write(frame.append(payload), deadline);
  }

  Buffer readFrame(const Deadline& deadline) {
    const auto size = loadBigEndian<uint32_t>(readExactly(*stream_, 4, deadline).data());
    if (size > Buffer::kMaxSize) {
      throw malformedReply("a frame is larger than 1 GB");
    }
    Buffer frame;
    while (frame.size() < size) {
      // The room doubles as bytes arrive, so that a false size costs no memory.
      const size_t room = std::min(size - frame.size(), std::max(frame.size(), kReadSize));
      frame.commit(stream_->read(frame.prepare(room), room, withStallLimit(deadline)));
    }
    return frame;
  }

  void unwrapFrame(Buffer& reply, const Deadline& deadline) {
    reply.append(layer_.context->unwrap(readFrame(deadline).view(), layer_.protection));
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
