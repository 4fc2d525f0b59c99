#include "handles/descriptor.h"

#include <algorithm>

#include "base/bytes.h"

namespace skep {
namespace {

Attribute smallField(SQLLEN value) { return static_cast<SQLSMALLINT>(value); }
Attribute integerField(SQLLEN value) { return static_cast<SQLINTEGER>(value); }
Error unknownField(SQLSMALLINT id) {
  return {"HY091", "The descriptor has no such field: " + std::to_string(id)};
}

Attribute recordField(const Record& record, SQLSMALLINT id) {
  const SqlType type{static_cast<SQLSMALLINT>(record.conciseType), "", 0, 0, 0, 0};
  switch (id) {
    case SQL_DESC_CONCISE_TYPE: return smallField(record.conciseType);
    case SQL_DESC_TYPE: return smallField(record.type);
    case SQL_DESC_DATETIME_INTERVAL_CODE: return smallField(record.subtype);
    case SQL_DESC_DATETIME_INTERVAL_PRECISION: return integerField(record.leadingPrecision);
    case SQL_DESC_LENGTH: return Length{record.length};
    case SQL_DESC_OCTET_LENGTH:
    case SQL_COLUMN_LENGTH: return Length{record.octetLength};
    case SQL_DESC_DISPLAY_SIZE: return Length{record.displaySize};
    case SQL_COLUMN_PRECISION: return Length{record.columnSize()};
    case SQL_COLUMN_SCALE: return smallField(record.decimalDigits());
    case SQL_DESC_PRECISION: return smallField(record.precision);
    case SQL_DESC_SCALE: return smallField(record.scale);
    case SQL_DESC_NUM_PREC_RADIX: return integerField(record.radix);
    case SQL_DESC_NULLABLE:
    case SQL_COLUMN_NULLABLE: return smallField(record.nullable);
    case SQL_DESC_PARAMETER_TYPE: return smallField(record.parameterType);
    case SQL_DESC_DATA_PTR: return Pointer{record.data};
    case SQL_DESC_INDICATOR_PTR: return Pointer{record.indicator};
    case SQL_DESC_OCTET_LENGTH_PTR: return Pointer{record.octetLengthPointer};
    case SQL_DESC_NAME:
    case SQL_COLUMN_NAME:
    case SQL_DESC_LABEL:
    case SQL_DESC_BASE_COLUMN_NAME: return record.name;
    case SQL_DESC_UNNAMED: return smallField(record.name.empty() ? SQL_UNNAMED : SQL_NAMED);
    case SQL_DESC_TYPE_NAME:
    case SQL_DESC_LOCAL_TYPE_NAME: return record.typeName;
    case SQL_DESC_LITERAL_PREFIX: return type.literalPrefix();
    case SQL_DESC_LITERAL_SUFFIX: return type.literalSuffix();
    case SQL_DESC_CATALOG_NAME:
    case SQL_DESC_SCHEMA_NAME:
    case SQL_DESC_TABLE_NAME:
    case SQL_DESC_BASE_TABLE_NAME: return "";
    case SQL_DESC_CASE_SENSITIVE: return integerField(isCharacterType(type.code));
    case SQL_DESC_SEARCHABLE:
      return smallField(isCharacterType(type.code) ? SQL_SEARCHABLE : SQL_PRED_BASIC);
    case SQL_DESC_UNSIGNED: return smallField(!isNumberType(type.code));
    case SQL_DESC_AUTO_UNIQUE_VALUE: return integerField(SQL_FALSE);
    case SQL_DESC_FIXED_PREC_SCALE:
    case SQL_DESC_ROWVER: return smallField(SQL_FALSE);
    case SQL_DESC_UPDATABLE: return smallField(SQL_ATTR_READONLY);
    default: throw unknownField(id);
  }
}

}  // namespace

Record Record::describing(const Column& column, const TypeStyle& style) {
  const SqlType type = SqlType::of(column, style);
  Record record;
  record.setConciseType(type.code);
  record.setSize(type.size, type.digits);
  record.octetLength = type.octets;
  record.displaySize = type.displaySize;
  record.radix = isNumberType(type.code) ? 10 : 0;
  record.nullable = column.nullable ? SQL_NULLABLE : SQL_NO_NULLS;
  record.name = column.name;
  record.typeName = type.name;
  return record;
}

void Record::setConciseType(SQLLEN code) {
  conciseType = code;
  type = verboseType(code);
  subtype = subtypeCode(code);
  const bool hasFraction = type == SQL_INTERVAL || modernType(code) == SQL_TYPE_TIMESTAMP;
  precision = code == SQL_NUMERIC || code == SQL_DECIMAL ? kMaxDecimalDigits : hasFraction ? 6 : 0;
  leadingPrecision = type == SQL_INTERVAL ? 2 : 0;
  scale = 0;
}

void Record::setSize(SQLULEN size, SQLSMALLINT digits) {
  length = static_cast<SQLLEN>(size);
  precision = subtype != 0 ? digits : isNumberType(conciseType) ? length : 0;
  scale = digits;
}

void Record::bind(SQLSMALLINT cType, SQLPOINTER buffer, SQLLEN capacity,
                  SQLLEN* lengthOrIndicator) {
  setConciseType(cType);
  data = buffer;
  octetLength = capacity;
  indicator = octetLengthPointer = lengthOrIndicator;
}

void Record::describe(SQLSMALLINT* sqlType, SQLULEN* size, SQLSMALLINT* digits,
                      SQLSMALLINT* allowsNull) const {
  assign(sqlType, conciseType);
  assign(size, columnSize());
  assign(digits, decimalDigits());
  assign(allowsNull, nullable);
}

SQLLEN Descriptor::count() {
  if (describe) {
    describe();
  }
  return std::ssize(records);
}

const Record& Descriptor::at(SQLLEN number) {
  if (number < 1 || number > count()) {
    throw badIndex(number);
  }
  return records[number - 1];
}

Record& Descriptor::edit(SQLLEN number) {
  requireWritable();
  if (number < 1 || number > INT16_MAX) {
    throw badIndex(number);
  }
  records.resize(std::max(number, count()));
  return records[number - 1];
}

Attribute Descriptor::field(SQLSMALLINT number, SQLSMALLINT id) {
  switch (id) {
    case SQL_DESC_ALLOC_TYPE:
      return smallField(owner == nullptr ? SQL_DESC_ALLOC_AUTO : SQL_DESC_ALLOC_USER);
    case SQL_DESC_ARRAY_SIZE: return Length{static_cast<SQLLEN>(arraySize)};
    case SQL_DESC_ARRAY_STATUS_PTR: return Pointer{statuses};
    case SQL_DESC_BIND_OFFSET_PTR: return Pointer{bindOffset};
    case SQL_DESC_BIND_TYPE: return integerField(bindType);
    case SQL_DESC_ROWS_PROCESSED_PTR: return Pointer{processed};
    case SQL_DESC_COUNT:
    case SQL_COLUMN_COUNT: return smallField(count());
    default: return recordField(at(number), id);
  }
}

void Descriptor::setField(SQLSMALLINT number, SQLSMALLINT id, SQLPOINTER value) {
  if (id != SQL_DESC_ARRAY_STATUS_PTR && id != SQL_DESC_ROWS_PROCESSED_PTR) {
    requireWritable();
  }
  switch (id) {
    case SQL_DESC_ARRAY_STATUS_PTR: statuses = static_cast<SQLUSMALLINT*>(value); break;
    case SQL_DESC_ROWS_PROCESSED_PTR: processed = static_cast<SQLULEN*>(value); break;
    case SQL_DESC_BIND_OFFSET_PTR: bindOffset = static_cast<SQLLEN*>(value); break;
    case SQL_DESC_BIND_TYPE: bindType = asNumber(value); break;
    case SQL_DESC_ARRAY_SIZE:
      if (asNumber(value) < 1) {
        throw Error("HY024", "An array must have at least one row");
      }
      arraySize = asNumber(value);
      break;
    case SQL_DESC_COUNT:
      if (asNumber(value) < 0 || asNumber(value) > INT16_MAX) {
        throw badIndex(asNumber(value));
      }
      records.resize(asNumber(value));
      break;
    default: {
      // A failure must leave the record, and the count, as they were.
      Record record = number >= 1 && number <= count() ? at(number) : Record();
      setRecordField(record, id, value);
      edit(number) = std::move(record);
    }
  }
}

void Descriptor::setRecordField(Record& record, SQLSMALLINT id, SQLPOINTER value) const {
  const auto number = static_cast<SQLSMALLINT>(asNumber(value));
  switch (id) {
    case SQL_DESC_INDICATOR_PTR: record.indicator = value; return;
    case SQL_DESC_OCTET_LENGTH_PTR: record.octetLengthPointer = value; return;
    case SQL_DESC_DATA_PTR:
      if (value != nullptr && (record.subtype != subtypeCode(record.conciseType) ||
                               record.type != verboseType(record.conciseType) ||
                               (record.conciseType == SQL_C_NUMERIC &&
                                (record.precision < 1 || record.precision > kMaxDecimalDigits)))) {
        throw Error("HY021", "The descriptor's fields are inconsistent");
      }
      record.data = role_ == Role::Application ? value : nullptr;
      return;
    case SQL_DESC_CONCISE_TYPE: record.setConciseType(number); break;
    case SQL_DESC_TYPE:
      if (number == SQL_DATETIME || number == SQL_INTERVAL) {
        record.type = number;
      } else {
        record.setConciseType(number);
      }
      break;
    case SQL_DESC_DATETIME_INTERVAL_CODE:
      if (record.type == SQL_DATETIME || record.type == SQL_INTERVAL) {
        record.setConciseType(number - 1 +
                              (record.type == SQL_DATETIME ? SQL_TYPE_DATE : SQL_INTERVAL_YEAR));
      }
      break;
    case SQL_DESC_DATETIME_INTERVAL_PRECISION: record.leadingPrecision = number; break;
    case SQL_DESC_LENGTH: record.length = asNumber(value); break;
    case SQL_DESC_OCTET_LENGTH: record.octetLength = asNumber(value); break;
    case SQL_DESC_PRECISION: record.precision = number; break;
    case SQL_DESC_SCALE: record.scale = number; break;
    case SQL_DESC_NUM_PREC_RADIX: record.radix = number; break;
    case SQL_DESC_PARAMETER_TYPE: record.parameterType = number; break;
    case SQL_DESC_UNNAMED: record.name.clear(); break;
    default: throw unknownField(id);
  }
  // A change to anything but the pointers unbinds the record.
  record.data = nullptr;
}

void Descriptor::copyFrom(Descriptor& source) {
  requireWritable();
  source.count();
  records = source.records;
  arraySize = source.arraySize;
  bindType = source.bindType;
  bindOffset = source.bindOffset;
  statuses = source.statuses;
  processed = source.processed;
}

void Descriptor::requireWritable() const {
  if (role_ == Role::Rows) {
    throw Error("HY016", "An implementation row descriptor cannot be changed");
  }
}

}  // namespace skep
