#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "hive/batch.h"
#include "hive/channel.h"

namespace skep {

/// A statement or a metadata call on the server. Any thread may cancel or close it.
class Operation {
 public:
  struct Page {
    Batch batch;
    bool hasMoreRows;  ///< Only Skep sets this; Hive always says false.
  };

  /// Sends a call whose reply names a new operation.
  Operation(std::shared_ptr<Channel> channel, const Request& request, const Deadline& deadline);
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  ~Operation() { close(); }

  /// Waits for the operation to succeed, and learns its columns.
  void await(const Deadline& deadline);

  /// Empty if there is no result set.
  const std::vector<Column>& columns() const { return columns_; }

  /// -1 if the server does not say.
  int64_t modifiedRows() const { return modifiedRows_; }

  Page fetch(int64_t rows, const Deadline& deadline);

  void cancel();
  void close() noexcept;

 private:
  Request request(const char* method) const;
  Buffer call(const Request& request, Reply& reply, const Deadline& deadline,
              std::chrono::seconds hold = {});
  bool hasFinished(const StatusReply& status, const Deadline& deadline) const;

  std::shared_ptr<Channel> channel_;
  std::string handle_;
  bool hasResultSet_ = false;
  std::vector<Column> columns_;
  int64_t modifiedRows_ = -1;
  std::atomic<bool> finished_ = false;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace skep
