#include "hive/batch.h"

#include "base/text.h"

namespace skep {
namespace {

bool isIntegral(HiveType type) { return type <= HiveType::Bigint; }

bool canCarry(WireType wire, HiveType type) {
  if (type == HiveType::Void) {
    return wire != WireType::Stop;
  }
  if (isIntegral(type)) {
    return fixedSize(wire) > 0 && wire != WireType::Double;
  }
  const bool isReal = type == HiveType::Float || type == HiveType::Double;
  return wire == (isReal ? WireType::Double : WireType::String);
}

ColumnLayout appendColumn(std::string& out, HiveType type, const std::vector<TextRow>& rows,
                          size_t index) {
  ColumnLayout layout;
  layout.type = isIntegral(type) ? WireType::I64 : WireType::String;
  layout.rows = rows.size();
  layout.valuesOffset = out.size();
  std::string nulls(rows.size() / 8 + 1, '\0');
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row][index]) {
      nulls[row / 8] = static_cast<char>(nulls[row / 8] | 1 << row % 8);
    }
    const std::string text = rows[row][index].value_or("");
    if (isIntegral(type)) {
      appendBigEndian(out, parseInteger(text).value_or(0));
    } else {
      layout.stringOffsets.push_back(static_cast<uint32_t>(out.size()));
      appendBigEndian(out, static_cast<int32_t>(text.size()));
      out += text;
    }
  }
  layout.stringOffsets.push_back(static_cast<uint32_t>(out.size()));
  layout.nullsOffset = out.size();
  layout.nullsSize = nulls.size();
  out += nulls;
  return layout;
}

}  // namespace

Batch::Batch(Buffer bytes, std::vector<ColumnLayout> layout, const std::vector<Column>& columns)
    : bytes_(std::move(bytes)), layout_(std::move(layout)) {
  if (layout_.size() != columns.size()) {
    throw malformedReply("a batch has the wrong number of columns");
  }
  for (size_t i = 0; i < layout_.size(); ++i) {
    if (layout_[i].rows != rows()) {
      throw malformedReply("the columns of a batch differ in length");
    }
    if (rows() > 0 && !canCarry(layout_[i].type, columns[i].type)) {
      throw malformedReply("the values of column " + columns[i].name + " have the wrong type");
    }
  }
}

Batch Batch::of(const std::vector<Column>& columns, const std::vector<TextRow>& rows) {
  std::string encoded;
  std::vector<ColumnLayout> layout;
  for (size_t i = 0; i < columns.size(); ++i) {
    layout.push_back(appendColumn(encoded, columns[i].type, rows, i));
  }
  Buffer bytes;
  bytes.append(encoded);
  return {std::move(bytes), std::move(layout), columns};
}

TextRow Batch::textRow(size_t row) const {
  TextRow values(layout_.size());
  for (size_t column = 0; column < values.size(); ++column) {
    if (!isNull(column, row)) {
      const Cell value = cell(column, row);
      values[column] = layout_[column].type == WireType::String ? std::string(value.bytes)
                                                                : std::to_string(value.integer);
    }
  }
  return values;
}

}  // namespace skep
