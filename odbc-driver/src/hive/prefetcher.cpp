#include "hive/prefetcher.h"

namespace skep {
namespace {

/// The first batch is small, so that the first row comes soon.
constexpr int64_t kFirstFetchRows = 1000;

/// The size of later batches. Larger ones are slower, since the server's garbage collector treats
/// their arrays as humongous.
constexpr uint64_t kBatchBytes = uint64_t{400} * 1024;
constexpr uint64_t kMaxFetchRows = 100'000;

}  // namespace

std::shared_ptr<const Batch> Prefetcher::next(const Limits& limits) {
  if (ended_) {
    return nullptr;
  }
  if (!pending_.valid()) {
    limits.cancellation.watch(operation_);
    startFetch(kFirstFetchRows, limits);
  }
  awaitFetch(limits);
  Operation::Page page = pending_.get();
  const size_t rows = page.batch.rows();
  fetchedRows_ += rows;
  ended_ = rows == 0 || (policy_.trustsHasMoreRows && !page.hasMoreRows) ||
           (policy_.maxRows > 0 && fetchedRows_ >= policy_.maxRows);
  if (!ended_) {
    const uint64_t fitting = kBatchBytes * rows / page.batch.byteSize();
    startFetch(static_cast<int64_t>(std::clamp<uint64_t>(fitting, 1, kMaxFetchRows)), limits);
  }
  return rows == 0 ? nullptr : std::make_shared<Batch>(std::move(page.batch));
}

void Prefetcher::startFetch(int64_t suitableRows, const Limits& limits) {
  uint64_t rows = policy_.rowsPerFetch > 0 ? policy_.rowsPerFetch : suitableRows;
  if (policy_.maxRows > 0) {
    rows = std::min(rows, policy_.maxRows - fetchedRows_);
  }
  pending_ = std::async(std::launch::async, &Operation::fetch, operation_,
                        static_cast<int64_t>(rows), Deadline::ofQuery(limits.timeoutSeconds));
}

/// The wait ends as soon as the batch is there. The interval only bounds how late a cancel is seen.
void Prefetcher::awaitFetch(const Limits& limits) {
  constexpr std::chrono::milliseconds kCancelInterval(50);
  const Deadline deadline = Deadline::ofQuery(limits.timeoutSeconds);
  while (pending_.wait_for(kCancelInterval) != std::future_status::ready) {
    limits.cancellation.throwIfRequested();
    if (deadline.hasPassed()) {
      operation_->cancel();
      throw deadline.error();
    }
  }
}

}  // namespace skep
