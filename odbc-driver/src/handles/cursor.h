#pragma once

#include <memory>
#include <vector>

#include "convert/to_c.h"
#include "handles/descriptor.h"
#include "hive/row_source.h"

namespace skep {

/// Moves forward through a result set, and copies its values to the application's buffers.
class Cursor {
 public:
  /// `statement` takes the diagnostics, and `described` holds the columns' SQL types.
  Cursor(std::unique_ptr<RowSource> source, Handle& statement, const Descriptor& described)
      : source_(std::move(source)), statement_(statement), described_(described) {}

  SQLRETURN fetch(const Descriptor& bindings, size_t size, SQLULEN* fetched, SQLUSMALLINT* statuses,
                  const Limits& limits);

  /// Reads a value of the current row, or its next piece.
  SQLRETURN getData(SQLUSMALLINT column, const Record& buffer);

  /// Chooses the current row within the rowset, counted from 1.
  void setPosition(size_t row);

  /// Counted from 1, or 0 if there is no current row.
  size_t rowNumber() const { return rowsetSize_ == 0 ? 0 : rowsBefore_ + position_ + 1; }

 private:
  /// The part of the rowset that lies in one batch.
  struct Segment {
    std::shared_ptr<const Batch> batch;
    size_t first;
    size_t count;
  };

  void advance(size_t size, const Limits& limits);
  void fillColumn(const Descriptor& bindings, size_t column);
  Target targetFor(const Record& buffer, size_t column) const;
  void reportLoss(Loss loss, size_t row, size_t column);

  std::unique_ptr<RowSource> source_;
  Handle& statement_;
  const Descriptor& described_;
  std::optional<Error> failure_;  ///< Rows have been lost, so every later fetch fails too.

  std::shared_ptr<const Batch> batch_;
  size_t nextRow_ = 0;
  std::vector<Segment> rowset_;
  std::vector<SQLUSMALLINT> statuses_;
  size_t rowsetSize_ = 0;
  size_t rowsBefore_ = 0;
  size_t position_ = 0;

  SQLUSMALLINT pieceColumn_ = 0;
  bool piecesEnded_ = false;
  Pieces pieces_;
};

}  // namespace skep
