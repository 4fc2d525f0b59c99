#include "handles/cursor.h"

namespace skep {
namespace {

Loss putValue(const Batch& batch, size_t column, size_t row, Converter convert, Target& target,
              void* indicator, void* length) {
  if (batch.isNull(column, row)) {
    if (indicator == nullptr) {
      throw Error("22002", "The value is NULL, and there is no indicator to say so");
    }
    store(indicator, SQLLEN{SQL_NULL_DATA});
    return Loss::None;
  }
  const Loss loss = convert(batch.cell(column, row), target);
  store(indicator, SQLLEN{0});
  store(length, static_cast<SQLLEN>(target.length));
  return loss;
}

}  // namespace

SQLRETURN Cursor::fetch(const Descriptor& bindings, size_t size, SQLULEN* fetched,
                        SQLUSMALLINT* statuses, const Limits& limits) {
  advance(size, limits);
  statuses_.assign(rowsetSize_, SQL_ROW_SUCCESS);
  for (size_t column = 0; rowsetSize_ > 0 && column < bindings.records.size(); ++column) {
    if (bindings.records[column].data != nullptr) {
      fillColumn(bindings, column);
    }
  }
  assign(fetched, rowsetSize_);
  if (statuses != nullptr) {
    std::fill(std::copy(statuses_.begin(), statuses_.end(), statuses), statuses + size,
              SQL_ROW_NOROW);
  }
  if (rowsetSize_ == 0) {
    return SQL_NO_DATA;
  }
  const auto failed = [](SQLUSMALLINT status) { return status == SQL_ROW_ERROR; };
  return std::all_of(statuses_.begin(), statuses_.end(), failed) ? SQL_ERROR : SQL_SUCCESS;
}

void Cursor::advance(size_t size, const Limits& limits) {
  if (failure_) {
    throw Error(*failure_);
  }
  rowsBefore_ += std::exchange(rowsetSize_, 0);
  rowset_.clear();
  position_ = pieceColumn_ = 0;
  try {
    limits.cancellation.throwIfRequested();
    while (rowsetSize_ < size) {
      if (batch_ == nullptr || nextRow_ == batch_->rows()) {
        batch_.reset();
        batch_ = source_->next(limits);
        nextRow_ = 0;
        if (batch_ == nullptr) {
          break;
        }
      }
      const size_t count = std::min(size - rowsetSize_, batch_->rows() - nextRow_);
      rowset_.push_back({batch_, nextRow_, count});
      nextRow_ += count;
      rowsetSize_ += count;
    }
  } catch (...) {
    rowsetSize_ = 0;
    failure_.emplace("24000", "The cursor cannot go on after a failed fetch");
    throw;
  }
}

void Cursor::fillColumn(const Descriptor& bindings, size_t column) {
  const Record& bound = bindings.records[column];
  Target target = targetFor(bound, column);
  const Converter convert = chooseConverter(source_->columns()[column].type, target.type);
  const SQLLEN fixedSize = cTypeSize(target.type);
  const SQLLEN elementSize = fixedSize > 0 ? fixedSize : bound.octetLength;
  size_t row = 0;
  for (const Segment& segment : rowset_) {
    for (size_t i = 0; i < segment.count; ++i, ++row) {
      target.data = bindings.address(bound.data, elementSize, row);
      try {
        const Loss loss = putValue(*segment.batch, column, segment.first + i, convert, target,
                                   bindings.address(bound.indicator, sizeof(SQLLEN), row),
                                   bindings.address(bound.octetLengthPointer, sizeof(SQLLEN), row));
        if (loss != Loss::None) {
          reportLoss(loss, row, column);
          statuses_[row] =
              statuses_[row] == SQL_ROW_ERROR ? SQL_ROW_ERROR : SQL_ROW_SUCCESS_WITH_INFO;
        }
      } catch (const Error& error) {
        statement_.report(
            {error, static_cast<SQLLEN>(row + 1), static_cast<SQLINTEGER>(column + 1)});
        statuses_[row] = SQL_ROW_ERROR;
      }
    }
  }
}

SQLRETURN Cursor::getData(SQLUSMALLINT column, const Record& buffer) {
  if (rowsetSize_ == 0) {
    throw Error("24000", "The cursor is on no row");
  }
  const size_t index = column - size_t{1};
  Target target = targetFor(buffer, index);
  if (std::exchange(pieceColumn_, column) != column) {
    pieces_.offset = 0;
    piecesEnded_ = false;
  }
  if (piecesEnded_) {
    return SQL_NO_DATA;
  }
  target.pieces = &pieces_;
  size_t row = position_;
  const Segment* segment = rowset_.data();
  for (; row >= segment->count; ++segment) {
    row -= segment->count;
  }
  const Loss loss = putValue(*segment->batch, index, segment->first + row,
                             chooseConverter(source_->columns()[index].type, target.type), target,
                             buffer.indicator, buffer.indicator);
  piecesEnded_ = loss != Loss::Truncated;
  if (loss != Loss::None) {
    reportLoss(loss, position_, index);
  }
  return SQL_SUCCESS;
}

void Cursor::setPosition(size_t row) {
  if (row < 1 || row > rowsetSize_) {
    throw Error(rowsetSize_ == 0 ? "24000" : "HY107", "The rowset has no such row");
  }
  position_ = row - 1;
  pieceColumn_ = 0;
}

Target Cursor::targetFor(const Record& buffer, size_t column) const {
  if (column >= described_.records.size()) {
    throw badIndex(static_cast<SQLLEN>(column + 1));
  }
  Target target;
  target.type = buffer.conciseType == SQL_C_DEFAULT
                    ? defaultCType(described_.records[column].conciseType)
                    : modernType(buffer.conciseType);
  target.data = static_cast<char*>(buffer.data);
  target.capacity = buffer.data == nullptr ? 0 : std::max<SQLLEN>(buffer.octetLength, 0);
  target.precision = static_cast<int>(buffer.precision);
  target.scale = static_cast<int>(buffer.scale);
  target.leadingPrecision = static_cast<int>(buffer.leadingPrecision);
  return target;
}

void Cursor::reportLoss(Loss loss, size_t row, size_t column) {
  statement_.report({loss == Loss::Truncated ? Error("01004", "String data, right truncated")
                                             : Error("01S07", "Fractional truncation"),
                     static_cast<SQLLEN>(row + 1), static_cast<SQLINTEGER>(column + 1)});
}

}  // namespace skep
