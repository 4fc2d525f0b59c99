#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/bytes.h"
#include "hive/column.h"
#include "thrift/wire_type.h"

namespace skep {

/// A value that is not NULL. Its column's type says which member holds it.
struct Cell {
  int64_t integer = 0;
  double real = 0;
  std::string_view bytes;
};

/// Where a column's values lie in a reply.
struct ColumnLayout {
  WireType type = WireType::Stop;
  size_t rows = 0;
  size_t valuesOffset = 0;
  std::vector<uint32_t> stringOffsets;  ///< Of each string's length, and of the end of the last.
  size_t nullsOffset = 0;
  size_t nullsSize = 0;
};

using TextRow = std::vector<std::optional<std::string>>;

/// Rows as the server sent them. A value is decoded in place, when it is asked for.
class Batch {
 public:
  /// Throws unless the layout fits the columns, so that no later access needs a check.
  Batch(Buffer bytes, std::vector<ColumnLayout> layout, const std::vector<Column>& columns);

  /// Rows that the driver has made itself, of integer and text columns.
  static Batch of(const std::vector<Column>& columns, const std::vector<TextRow>& rows);

  size_t rows() const { return layout_.empty() ? 0 : layout_.front().rows; }
  size_t byteSize() const { return bytes_.size(); }

  bool isNull(size_t column, size_t row) const {
    const ColumnLayout& at = layout_[column];
    // Hive leaves out the bitmap's trailing zeros.
    return row / 8 < at.nullsSize && (bytes_.data()[at.nullsOffset + row / 8] >> row % 8 & 1) != 0;
  }

  Cell cell(size_t column, size_t row) const {
    const ColumnLayout& at = layout_[column];
    const char* values = bytes_.data() + at.valuesOffset;
    switch (at.type) {
      case WireType::Bool: return {values[row] != 0, 0, {}};
      case WireType::Byte: return {loadBigEndian<int8_t>(values + row), 0, {}};
      case WireType::I16: return {loadBigEndian<int16_t>(values + 2 * row), 0, {}};
      case WireType::I32: return {loadBigEndian<int32_t>(values + 4 * row), 0, {}};
      case WireType::I64: return {loadBigEndian<int64_t>(values + 8 * row), 0, {}};
      case WireType::Double:
        return {0, std::bit_cast<double>(loadBigEndian<uint64_t>(values + 8 * row)), {}};
      default:
        const size_t start = at.stringOffsets[row] + sizeof(int32_t);
        return {0, 0, {bytes_.data() + start, at.stringOffsets[row + 1] - start}};
    }
  }

  /// A row of integer and text columns, such as a metadata call gives.
  TextRow textRow(size_t row) const;

 private:
  Buffer bytes_;
  std::vector<ColumnLayout> layout_;
};

}  // namespace skep
