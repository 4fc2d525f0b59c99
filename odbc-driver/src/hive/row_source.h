#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "hive/batch.h"
#include "hive/cancellation.h"

namespace skep {

/// A result set, batch by batch.
class RowSource {
 public:
  virtual ~RowSource() = default;
  virtual const std::vector<Column>& columns() const = 0;

  /// Null at the end.
  virtual std::shared_ptr<const Batch> next(const Limits& limits) = 0;

  /// All that is left, for a small result that the driver reads itself.
  std::vector<TextRow> readAll(const Limits& limits) {
    std::vector<TextRow> rows;
    while (const auto batch = next(limits)) {
      for (size_t row = 0; row < batch->rows(); ++row) {
        rows.push_back(batch->textRow(row));
      }
    }
    return rows;
  }
};

/// A result set that the driver has made itself.
class LocalRows final : public RowSource {
 public:
  LocalRows(std::vector<Column> columns, const std::vector<TextRow>& rows)
      : columns_(std::move(columns)), batch_(std::make_shared<Batch>(Batch::of(columns_, rows))) {}

  const std::vector<Column>& columns() const override { return columns_; }

  std::shared_ptr<const Batch> next(const Limits& /*limits*/) override {
    return std::exchange(batch_, nullptr);
  }

 private:
  std::vector<Column> columns_;
  std::shared_ptr<const Batch> batch_;
};

}  // namespace skep
