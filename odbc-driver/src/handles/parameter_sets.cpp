#include "handles/parameter_sets.h"

#include "base/bytes.h"
#include "base/unicode.h"

namespace skep {
namespace {

std::string_view valueBytes(const void* data, SQLLEN length, int cType) {
  const SQLLEN fixed = cTypeSize(cType);
  if (fixed == 0 && length == 0) {
    return {};
  }
  if (data == nullptr) {
    throw Error("HY009", "The parameter has no buffer");
  }
  if (fixed == 0 && length < 0 && length != SQL_NTS) {
    throw badLength();
  }
  const size_t unit = cType == SQL_C_WCHAR ? sizeof(SQLWCHAR) : 1;
  return {static_cast<const char*>(data), fixed > 0           ? fixed
                                          : length == SQL_NTS ? terminatedSize(data, unit)
                                                              : length};
}

}  // namespace

ParameterSets::ParameterSets(size_t markers, const Descriptor& application,
                             const Descriptor& implementation) {
  std::vector<ParameterType> types;
  for (size_t i = 0; i < markers; ++i) {
    if (i >= std::min(application.records.size(), implementation.records.size()) ||
        !application.records[i].isBound()) {
      throw Error("07002", "Parameter " + std::to_string(i + 1) + " is not bound");
    }
    types.push_back(typeOf(application.records[i], implementation.records[i]));
  }
  const size_t rows = markers == 0 ? 1 : application.arraySize;
  for (size_t row = 0; row < rows; ++row) {
    if (markers > 0 && application.statuses != nullptr &&
        application.statuses[row] == SQL_PARAM_IGNORE) {
      continue;
    }
    sets_.push_back({row, {}});
    try {
      for (size_t marker = 0; marker < markers; ++marker) {
        sets_.back().literals.push_back(read(application, row, marker, types[marker]));
      }
    } catch (const Error& error) {
      assign(implementation.processed, row + 1);
      assign(implementation.statuses == nullptr ? nullptr : implementation.statuses + row,
             SQL_PARAM_ERROR);
      throw Error(
          error.sqlState(),
          "Parameter " + std::to_string(sets_.back().literals.size() + 1) + ": " + error.what());
    }
  }
}

ParameterType ParameterSets::typeOf(const Record& application, const Record& implementation) {
  const SQLSMALLINT usual = defaultCType(implementation.conciseType);
  return {application.conciseType == SQL_C_DEFAULT ? usual : modernType(application.conciseType),
          static_cast<int>(application.precision), static_cast<int>(application.scale),
          modernType(implementation.conciseType), implementation.length};
}

std::string ParameterSets::read(const Descriptor& application, size_t row, size_t marker,
                                const ParameterType& type) {
  const Record& bound = application.records[marker];
  const auto lengthAt = [&](void* base, SQLLEN fallback) {
    return base == nullptr ? fallback
                           : load<SQLLEN>(application.address(base, sizeof(SQLLEN), row));
  };
  if (lengthAt(bound.indicator, 0) == SQL_NULL_DATA) {
    return nullLiteral(type.sqlType);
  }
  const SQLLEN fixed = cTypeSize(type.cType);
  char* data = application.address(bound.data, fixed > 0 ? fixed : bound.octetLength, row);
  const SQLLEN length =
      lengthAt(bound.octetLengthPointer, type.cType == SQL_C_BINARY ? bound.octetLength : SQL_NTS);
  if (length == SQL_DATA_AT_EXEC || length <= SQL_LEN_DATA_AT_EXEC_OFFSET) {
    deferred_.push_back({sets_.size() - 1, marker, type, data});
    return {};
  }
  if (length == SQL_DEFAULT_PARAM) {
    throw Error("07S01", "There are no procedures, and so no default parameters");
  }
  return toLiteral(valueBytes(data, length, type.cType), type);
}

bool ParameterSets::nextDeferred(SQLPOINTER* token) {
  if (asked_ > 0) {
    const Deferred& done = deferred_[asked_ - 1];
    sets_[done.set].literals[done.marker] =
        piecesAreNull_ ? nullLiteral(done.type.sqlType) : toLiteral(pieces_, done.type);
  }
  pieces_.clear();
  piecesAreNull_ = false;
  if (asked_ == deferred_.size()) {
    return false;
  }
  store(static_cast<void*>(token), deferred_[asked_++].token);
  return true;
}

void ParameterSets::put(SQLPOINTER data, SQLLEN length) {
  if (asked_ == 0) {
    throw Error("HY010", "SQLParamData must come before SQLPutData");
  }
  const int cType = deferred_[asked_ - 1].type.cType;
  if (piecesAreNull_ || (length == SQL_NULL_DATA && !pieces_.empty())) {
    throw Error("HY020", "A NULL cannot be joined with other pieces");
  }
  if (cTypeSize(cType) > 0 && !pieces_.empty()) {
    throw Error("HY019", "Only text and binary values can be sent in pieces");
  }
  piecesAreNull_ = length == SQL_NULL_DATA;
  if (!piecesAreNull_) {
    pieces_ += valueBytes(data, length, cType);
  }
}

std::vector<ParameterSets::Run> ParameterSets::runs(const StatementText& text) const {
  constexpr size_t kMaxRows = 5000;
  constexpr size_t kMaxBytes = size_t{1} << 20;
  std::vector<Run> runs;
  for (const Set& set : sets_) {
    if (text.takesMoreRows() && !runs.empty() && runs.back().rows.size() < kMaxRows &&
        runs.back().sql.size() < kMaxBytes) {
      runs.back().sql.append(",").append(text.fillRow(set.literals));
      runs.back().rows.push_back(set.row);
    } else {
      runs.push_back({text.fill(set.literals), {set.row}});
    }
  }
  return runs;
}

}  // namespace skep
