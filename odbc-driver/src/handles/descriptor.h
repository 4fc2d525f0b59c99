#pragma once

#include <functional>

#include "convert/types.h"
#include "handles/handle.h"

namespace skep {

/// A column or a parameter. Each number gets the width that ODBC gives its field when it is read.
struct Record {
  static Record describing(const Column& column, const TypeStyle& style);

  /// Also gives the fields that depend on the type their defaults.
  void setConciseType(SQLLEN code);
  void setSize(SQLULEN size, SQLSMALLINT digits);
  void bind(SQLSMALLINT cType, SQLPOINTER buffer, SQLLEN capacity, SQLLEN* lengthOrIndicator);
  void describe(SQLSMALLINT* sqlType, SQLULEN* size, SQLSMALLINT* digits,
                SQLSMALLINT* allowsNull) const;
  SQLLEN columnSize() const { return isNumberType(conciseType) ? precision : length; }
  SQLLEN decimalDigits() const { return subtypeCode(conciseType) != 0 ? precision : scale; }
  bool isBound() const {
    return data != nullptr || indicator != nullptr || octetLengthPointer != nullptr;
  }

  SQLLEN conciseType = SQL_C_DEFAULT;
  SQLLEN type = SQL_C_DEFAULT;
  SQLLEN subtype = 0;
  SQLLEN leadingPrecision = 0;
  SQLLEN length = 0;
  SQLLEN octetLength = 0;
  SQLLEN precision = 0;
  SQLLEN scale = 0;
  SQLLEN radix = 0;
  SQLLEN displaySize = 0;
  SQLLEN nullable = SQL_NULLABLE;
  SQLLEN parameterType = SQL_PARAM_INPUT;
  void* data = nullptr;
  void* indicator = nullptr;
  void* octetLengthPointer = nullptr;
  std::string name;
  std::string typeName;
};

class Descriptor final : public Handle {
 public:
  static constexpr SQLSMALLINT kKind = SQL_HANDLE_DESC;
  enum class Role { Application, Rows, Parameters };

  /// One that a statement is born with. It shares the statement's mutex.
  Descriptor(Role role, std::shared_ptr<Mutex> mutex)
      : Handle(kKind, std::move(mutex)), role_(role) {}

  /// One that the application allocates.
  explicit Descriptor(Handle& connection) : Handle(kKind), owner(&connection) {}

  Attribute field(SQLSMALLINT number, SQLSMALLINT id);

  void setField(SQLSMALLINT number, SQLSMALLINT id, SQLPOINTER value);
  void copyFrom(Descriptor& source);

  /// Counted from 1. Adds records up to that one.
  Record& edit(SQLLEN number);
  const Record& at(SQLLEN number);
  SQLLEN count();

  /// The address for one row of a bound array, whose elements have that size if bound by column.
  char* address(void* base, SQLLEN elementSize, size_t row) const {
    const SQLLEN offset = bindOffset == nullptr ? 0 : *bindOffset;
    const SQLLEN stride = bindType == SQL_BIND_BY_COLUMN ? elementSize : bindType;
    // Applications that bind with an offset pass small numbers, which are not yet pointers.
    return base == nullptr
               ? nullptr
               : reinterpret_cast<char*>(reinterpret_cast<uintptr_t>(base) + offset + stride * row);
  }

  Handle* const owner = nullptr;
  std::function<void()> describe;  ///< Fills the records of a statement that is only prepared.
  std::vector<Record> records;
  SQLULEN arraySize = 1;
  SQLLEN bindType = SQL_BIND_BY_COLUMN;
  SQLLEN* bindOffset = nullptr;
  SQLUSMALLINT* statuses = nullptr;
  SQLULEN* processed = nullptr;

 private:
  void requireWritable() const;
  void setRecordField(Record& record, SQLSMALLINT id, SQLPOINTER value) const;

  Role role_ = Role::Application;
};

}  // namespace skep
