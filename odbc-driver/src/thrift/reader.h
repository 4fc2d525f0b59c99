#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/bytes.h"
#include "thrift/wire_type.h"

namespace skep {

struct Field {
  int16_t id;
  WireType type;

  bool is(int16_t wantedId, WireType wantedType) const {
    return id == wantedId && type == wantedType;
  }
};

/// Reads Thrift's binary protocol from bytes that cannot be trusted. Nothing is allocated on the
/// word of a length: the bytes must arrive first. The buffer may move as it grows, so what refers
/// into it keeps an offset.
class Reader {
 public:
  /// `readMore` adds to the buffer when the message goes on beyond its end, or throws.
  Reader(const Buffer& buffer, std::function<void()> readMore)
      : buffer_(buffer), readMore_(std::move(readMore)) {}

  size_t position() const { return position_; }
  bool isAtEnd() const { return position_ == buffer_.size(); }

  /// Passes over bytes, and returns the offset of the first.
  size_t advance(uint64_t count) {
    if (count > buffer_.size() - position_) {
      await(count);
    }
    return std::exchange(position_, position_ + static_cast<size_t>(count));
  }

  template <class T>
  T number() {
    const size_t offset = advance(sizeof(T));
    return loadBigEndian<T>(buffer_.data() + offset);
  }

  bool boolean() { return number<int8_t>() != 0; }
  WireType type() { return static_cast<WireType>(number<uint8_t>()); }

  uint32_t length() {
    const auto value = number<int32_t>();
    if (value < 0) {
      throw malformedReply("a length is negative");
    }
    return static_cast<uint32_t>(value);
  }

  std::string string() { return bytesSince(advance(length())); }

  std::string bytesSince(size_t offset) const {
    return std::string(buffer_.view().substr(offset, position_ - offset));
  }

  /// Read the head of a container, and return its number of elements.
  uint32_t list(WireType element);
  uint32_t map(WireType key, WireType value);

  /// Reads a struct. `read` either reads a field's value and returns true, or leaves it to be
  /// skipped.
  void fields(const std::function<bool(Field)>& read);

  /// Reads a struct of which only one field matters.
  void onlyField(int16_t id, WireType type, const std::function<void()>& read);

  void skip(WireType valueType, int depth = 0);

 private:
  void await(uint64_t count);

  const Buffer& buffer_;
  std::function<void()> readMore_;
  size_t position_ = 0;
};

}  // namespace skep
