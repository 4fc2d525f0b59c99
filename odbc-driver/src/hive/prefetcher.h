#pragma once

#include <future>
#include <memory>

#include "hive/row_source.h"

namespace skep {

/// Fetches the next batch while the application reads this one, and never more than that one.
class Prefetcher final : public RowSource {
 public:
  struct Policy {
    int64_t rowsPerFetch;  ///< Zero sizes each fetch by the rows of the last.
    uint64_t maxRows;      ///< Zero is no limit.
    bool trustsHasMoreRows;
  };

  Prefetcher(std::shared_ptr<Operation> operation, Policy policy)
      : operation_(std::move(operation)), policy_(policy) {}
  Prefetcher(const Prefetcher&) = delete;
  Prefetcher& operator=(const Prefetcher&) = delete;

  /// Closing the operation first ends a fetch that is under way, which the future then waits for.
  ~Prefetcher() override { operation_->close(); }

  const std::vector<Column>& columns() const override { return operation_->columns(); }
  std::shared_ptr<const Batch> next(const Limits& limits) override;

 private:
  void startFetch(int64_t suitableRows, const Limits& limits);
  void awaitFetch(const Limits& limits);

  std::shared_ptr<Operation> operation_;
  Policy policy_;
  uint64_t fetchedRows_ = 0;
  bool ended_ = false;
  std::future<Operation::Page> pending_;
};

}  // namespace skep
