// Entry points for descriptors.
#include "api/entry.h"
#include "handles/descriptor.h"

using namespace skep;

namespace {

template <class Char>
SQLRETURN getDescField(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id, SQLPOINTER out,
                       SQLINTEGER capacity, SQLINTEGER* length) {
  return enter<Descriptor>(handle, [&](Descriptor& descriptor) {
    try {
      TextBuffer::inBytes<Char>(out, capacity, length)
          .put(descriptor, descriptor.field(number, id));
      return SQL_SUCCESS;
    } catch (const Error& error) {
      // A record beyond the last is no error, but header fields take any number.
      if (error.sqlState() == "07009" && number > 0) {
        return SQL_NO_DATA;
      }
      throw;
    }
  });
}

template <class Char>
SQLRETURN setDescField(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id, SQLPOINTER value,
                       SQLINTEGER length) {
  return enter<Descriptor>(handle, [&](Descriptor& descriptor) {
    if (id == SQL_DESC_NAME) {
      descriptor.edit(number).name = attributeText<Char>(value, length);
    } else {
      descriptor.setField(number, id, value);
    }
  });
}

template <class Char>
SQLRETURN getDescRec(SQLHDESC handle, SQLSMALLINT number, Char* name, SQLSMALLINT capacity,
                     SQLSMALLINT* length, SQLSMALLINT* type, SQLSMALLINT* subtype, SQLLEN* octets,
                     SQLSMALLINT* precision, SQLSMALLINT* scale, SQLSMALLINT* nullable) {
  return enter<Descriptor>(handle, [&](Descriptor& descriptor) {
    if (number > descriptor.count()) {
      return SQL_NO_DATA;
    }
    const Record& record = descriptor.at(number);
    TextBuffer::inCharacters(name, capacity, length).put(descriptor, record.name);
    assign(type, record.type);
    assign(subtype, record.subtype);
    assign(octets, record.octetLength);
    assign(precision, record.precision);
    assign(scale, record.scale);
    assign(nullable, record.nullable);
    return SQL_SUCCESS;
  });
}

}  // namespace

SQLRETURN SQL_API SQLSetDescRec(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT type,
                                SQLSMALLINT subtype, SQLLEN octets, SQLSMALLINT precision,
                                SQLSMALLINT scale, SQLPOINTER data, SQLLEN* length,
                                SQLLEN* indicator) {
  return enter<Descriptor>(handle, [&](Descriptor& descriptor) {
    const auto set = [&](SQLSMALLINT id, SQLLEN value) {
      descriptor.setField(number, id, reinterpret_cast<SQLPOINTER>(value));
    };
    set(SQL_DESC_TYPE, type);
    set(SQL_DESC_DATETIME_INTERVAL_CODE, subtype);
    set(SQL_DESC_OCTET_LENGTH, octets);
    set(SQL_DESC_PRECISION, precision);
    set(SQL_DESC_SCALE, scale);
    descriptor.setField(number, SQL_DESC_OCTET_LENGTH_PTR, length);
    descriptor.setField(number, SQL_DESC_INDICATOR_PTR, indicator);
    descriptor.setField(number, SQL_DESC_DATA_PTR, data);
  });
}

SQLRETURN SQL_API SQLCopyDesc(SQLHDESC from, SQLHDESC to) {
  auto* source = handleAs<Descriptor>(from);
  auto* target = handleAs<Descriptor>(to);
  if (source == nullptr || target == nullptr) {
    return SQL_INVALID_HANDLE;
  }
  // Both are locked at once, since another thread may be copying the other way.
  const std::scoped_lock both(*source->mutex(), *target->mutex());
  return enter<Descriptor>(to, [&](Descriptor& descriptor) { descriptor.copyFrom(*source); });
}

SQLRETURN SQL_API SQLGetDescField(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id,
                                  SQLPOINTER out, SQLINTEGER capacity, SQLINTEGER* length) {
  return getDescField<SQLCHAR>(handle, number, id, out, capacity, length);
}

SQLRETURN SQL_API SQLGetDescFieldW(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id,
                                   SQLPOINTER out, SQLINTEGER capacity, SQLINTEGER* length) {
  return getDescField<SQLWCHAR>(handle, number, id, out, capacity, length);
}

SQLRETURN SQL_API SQLSetDescField(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id,
                                  SQLPOINTER value, SQLINTEGER length) {
  return setDescField<SQLCHAR>(handle, number, id, value, length);
}

SQLRETURN SQL_API SQLSetDescFieldW(SQLHDESC handle, SQLSMALLINT number, SQLSMALLINT id,
                                   SQLPOINTER value, SQLINTEGER length) {
  return setDescField<SQLWCHAR>(handle, number, id, value, length);
}

SQLRETURN SQL_API SQLGetDescRec(SQLHDESC handle, SQLSMALLINT number, SQLCHAR* name,
                                SQLSMALLINT capacity, SQLSMALLINT* length, SQLSMALLINT* type,
                                SQLSMALLINT* subtype, SQLLEN* octets, SQLSMALLINT* precision,
                                SQLSMALLINT* scale, SQLSMALLINT* nullable) {
  return getDescRec(handle, number, name, capacity, length, type, subtype, octets, precision, scale,
                    nullable);
}

SQLRETURN SQL_API SQLGetDescRecW(SQLHDESC handle, SQLSMALLINT number, SQLWCHAR* name,
                                 SQLSMALLINT capacity, SQLSMALLINT* length, SQLSMALLINT* type,
                                 SQLSMALLINT* subtype, SQLLEN* octets, SQLSMALLINT* precision,
                                 SQLSMALLINT* scale, SQLSMALLINT* nullable) {
  return getDescRec(handle, number, name, capacity, length, type, subtype, octets, precision, scale,
                    nullable);
}
