#include "hive/replies.h"

#include <array>

namespace skep {
namespace {

constexpr uint32_t kMaxColumns = INT16_MAX;

// Each of these reads a field if it is the one named, and says whether it was.

bool take(Reader& in, Field field, int16_t id, std::string& value) {
  return field.is(id, WireType::String) && (value = in.string(), true);
}

bool take(Reader& in, Field field, int16_t id, bool& value) {
  return field.is(id, WireType::Bool) && (value = in.boolean(), true);
}

bool take(Reader& in, Field field, int16_t id, int32_t& value) {
  return field.is(id, WireType::I32) && (value = in.number<int32_t>(), true);
}

bool take(Reader& in, Field field, int16_t id, int64_t& value) {
  return field.is(id, WireType::I64) && (value = in.number<int64_t>(), true);
}

bool takeError(Reader& in, Field field, ServerError& error) {
  return take(in, field, 3, error.sqlState) || take(in, field, 4, error.code) ||
         take(in, field, 5, error.message);
}

std::optional<ServerError> readStatus(Reader& in) {
  constexpr int32_t kStillExecuting = 2;
  int32_t code = -1;
  ServerError error;
  in.fields([&](Field field) { return take(in, field, 1, code) || takeError(in, field, error); });
  return code >= 0 && code <= kStillExecuting ? std::nullopt : std::optional(error);
}

uint32_t readColumnCount(Reader& in) {
  const uint32_t count = in.list(WireType::Struct);
  if (count > kMaxColumns) {
    throw malformedReply("it has more columns than ODBC can count");
  }
  return count;
}

void readQualifiers(Reader& in, Column& column) {
  constexpr int32_t kMaxLength = 65535;
  for (uint32_t left = in.map(WireType::String, WireType::Struct); left > 0; --left) {
    const std::string name = in.string();
    int32_t value = 0;
    in.fields([&](Field field) { return take(in, field, 1, value); });
    if (name == "scale") {
      column.scale = std::clamp(value, 0, kMaxDecimalDigits);
    } else if (name == "precision") {
      column.size = std::clamp(value, 0, kMaxDecimalDigits);
    } else if (name == "characterMaximumLength") {
      column.size = std::clamp(value, 0, kMaxLength);
    }
  }
}

void readPrimitiveType(Reader& in, Column& column) {
  int32_t id = -1;
  in.fields([&](Field field) {
    if (!field.is(2, WireType::Struct)) {
      return take(in, field, 1, id);
    }
    in.onlyField(1, WireType::Map, [&] { readQualifiers(in, column); });
    return true;
  });
  // A type that a later Hive adds will travel as text, as all its newer types do.
  const bool known = id >= 0 && id <= static_cast<int32_t>(HiveType::TimestampLocalZone);
  column.type = known ? static_cast<HiveType>(id) : HiveType::String;
}

/// The first entry is the column's own type. Any others are the types inside it.
void readTypeEntries(Reader& in, Column& column) {
  const uint32_t count = in.list(WireType::Struct);
  for (uint32_t i = 0; i < count; ++i) {
    if (i == 0) {
      in.onlyField(1, WireType::Struct, [&] { readPrimitiveType(in, column); });
    } else {
      in.skip(WireType::Struct);
    }
  }
}

Column readColumnDescription(Reader& in) {
  Column column;
  in.fields([&](Field field) {
    if (!field.is(2, WireType::Struct)) {
      return take(in, field, 1, column.name);
    }
    in.onlyField(1, WireType::List, [&] { readTypeEntries(in, column); });
    return true;
  });
  return column;
}

void locateValues(Reader& in, ColumnLayout& layout) {
  layout.rows = in.list(layout.type);
  layout.valuesOffset = in.position();
  if (layout.type != WireType::String) {
    in.advance(uint64_t{layout.rows} * fixedSize(layout.type));
    return;
  }
  layout.stringOffsets.assign(1, static_cast<uint32_t>(in.position()));
  for (size_t row = 0; row < layout.rows; ++row) {
    in.advance(in.length());
    layout.stringOffsets.push_back(static_cast<uint32_t>(in.position()));
  }
}

/// A column is a union with one field for each type of value.
ColumnLayout locateColumn(Reader& in) {
  static constexpr std::array kTypes = {WireType::Bool,   WireType::Byte,  WireType::I16,
                                        WireType::I32,    WireType::I64,   WireType::Double,
                                        WireType::String, WireType::String};
  ColumnLayout layout;
  in.fields([&](Field member) {
    if (member.type != WireType::Struct || member.id < 1 || member.id > std::ssize(kTypes)) {
      return false;
    }
    layout = {};
    layout.type = kTypes[member.id - 1];
    in.fields([&](Field field) {
      if (field.is(1, WireType::List)) {
        locateValues(in, layout);
      } else if (field.is(2, WireType::String)) {
        layout.nullsSize = in.length();
        layout.nullsOffset = in.advance(layout.nullsSize);
      } else {
        return false;
      }
      return true;
    });
    return true;
  });
  return layout;
}

}  // namespace

void Reply::read(Reader& in, std::string_view method, int32_t sequence) {
  const auto kind = in.number<uint32_t>();
  if (kind != kReplyMessage && kind != kExceptionMessage) {
    throw malformedReply("it is no Thrift message");
  }
  const bool sameMethod = in.string() == method;
  const bool sameSequence = in.number<int32_t>() == sequence;
  if (kind == kExceptionMessage) {
    ServerError& error = failure.emplace();
    in.fields([&](Field field) { return take(in, field, 1, error.message); });
    return;
  }
  if (!sameMethod || !sameSequence) {
    throw malformedReply("it answers another call");
  }
  bool hasStatus = false;
  in.onlyField(0, WireType::Struct, [&] {
    in.fields([&](Field field) {
      if (!field.is(1, WireType::Struct)) {
        return readField(in, field);
      }
      failure = readStatus(in);
      hasStatus = true;
      return true;
    });
  });
  if (!hasStatus || !in.isAtEnd()) {
    throw malformedReply(hasStatus ? "bytes follow its end" : "it has no status");
  }
}

bool SessionReply::readField(Reader& in, Field field) {
  if (field.is(3, WireType::Struct)) {
    const size_t start = in.position();
    in.skip(WireType::Struct);
    handle = in.bytesSince(start);
    return true;
  }
  if (field.is(4, WireType::Map)) {
    for (uint32_t left = in.map(WireType::String, WireType::String); left > 0; --left) {
      std::string key = in.string();
      settings.emplace_back(std::move(key), in.string());
    }
    return true;
  }
  return take(in, field, 2, protocolVersion);
}

bool OperationReply::readField(Reader& in, Field field) {
  if (!field.is(2, WireType::Struct)) {
    return false;
  }
  const size_t start = in.position();
  in.fields([&](Field inner) { return take(in, inner, 3, hasResultSet); });
  handle = in.bytesSince(start);
  return true;
}

bool StatusReply::readField(Reader& in, Field field) {
  if (field.is(2, WireType::I32)) {
    state = static_cast<OperationState>(in.number<int32_t>());
    return true;
  }
  return takeError(in, field, error) || take(in, field, 9, hasResultSet) ||
         take(in, field, 11, modifiedRows);
}

bool SchemaReply::readField(Reader& in, Field field) {
  if (!field.is(2, WireType::Struct)) {
    return false;
  }
  in.onlyField(1, WireType::List, [&] {
    columns.clear();
    for (uint32_t left = readColumnCount(in); left > 0; --left) {
      columns.push_back(readColumnDescription(in));
    }
  });
  return true;
}

bool FetchReply::readField(Reader& in, Field field) {
  if (!field.is(3, WireType::Struct)) {
    return take(in, field, 2, hasMoreRows);
  }
  in.onlyField(3, WireType::List, [&] {
    layout.emplace();
    for (uint32_t left = readColumnCount(in); left > 0; --left) {
      layout->push_back(locateColumn(in));
    }
  });
  return true;
}

bool InfoReply::readField(Reader& in, Field field) {
  if (!field.is(2, WireType::Struct)) {
    return false;
  }
  in.fields([&](Field inner) { return take(in, inner, 1, text); });
  return true;
}

}  // namespace skep
