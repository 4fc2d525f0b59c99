#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace skep {

/// The bytes of one reply. Unlike a vector, it does not clear the room that a read will fill.
class Buffer {
 public:
  static constexpr size_t kMaxSize = size_t{1} << 30;

  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    data_ = std::move(other.data_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  const char* data() const { return data_.get(); }
  size_t size() const { return size_; }
  std::string_view view() const { return {data(), size_}; }

  /// Returns room for `count` more bytes, which `commit` then adds to the contents.
  char* prepare(size_t count) {
    if (count > kMaxSize - size_) {
      throw malformedReply("it is larger than 1 GB");
    }
    if (size_ + count > capacity_) {
      const size_t capacity = std::max(size_ + count, capacity_ * 2);
      char* old = data_.release();
      auto* grown = static_cast<char*>(std::realloc(old, capacity));
      data_.reset(grown == nullptr ? old : grown);
      if (grown == nullptr) {
        throw std::bad_alloc();
      }
      capacity_ = capacity;
    }
    return data_.get() + size_;
  }

  void commit(size_t count) { size_ += count; }

  void append(std::string_view bytes) {
    if (!bytes.empty()) {
      std::memcpy(prepare(bytes.size()), bytes.data(), bytes.size());
      commit(bytes.size());
    }
  }

 private:
  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };

  std::unique_ptr<char, Free> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace skep
