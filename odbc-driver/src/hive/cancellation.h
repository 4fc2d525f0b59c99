#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "hive/operation.h"

namespace skep {

/// Takes a cancel from another thread to a statement's operation, also if that starts only later.
class Cancellation {
 public:
  void reset() {
    const std::lock_guard lock(mutex_);
    requested_ = false;
    operation_.reset();
  }

  void request() {
    std::unique_lock lock(mutex_);
    requested_ = true;
    const std::shared_ptr<Operation> operation = operation_.lock();
    lock.unlock();
    if (operation != nullptr) {
      operation->cancel();
    }
  }

  void watch(const std::shared_ptr<Operation>& operation) {
    std::unique_lock lock(mutex_);
    operation_ = operation;
    lock.unlock();
    if (requested_) {
      operation->cancel();
    }
  }

  void throwIfRequested() const {
    if (requested_) {
      throw cancelledError();
    }
  }

 private:
  std::mutex mutex_;
  std::atomic<bool> requested_ = false;
  std::weak_ptr<Operation> operation_;
};

/// What may end a wait for the server early.
struct Limits {
  Cancellation& cancellation;
  uint64_t timeoutSeconds = 0;
};

}  // namespace skep
