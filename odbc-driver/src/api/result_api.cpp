// Entry points that describe and read results.
#include "api/entry.h"
#include "handles/statement.h"

using namespace skep;

namespace {

void requireForward(SQLLEN orientation) {
  if (orientation != SQL_FETCH_NEXT) {
    throw Error("HY106", "The cursor moves only forward");
  }
}

template <class Char>
SQLRETURN describeCol(SQLHSTMT handle, SQLUSMALLINT number, Char* name, SQLSMALLINT capacity,
                      SQLSMALLINT* length, SQLSMALLINT* type, SQLULEN* size, SQLSMALLINT* digits,
                      SQLSMALLINT* nullable) {
  return enter<Statement>(handle, [&](Statement& statement) {
    const Record& column = statement.ird.at(number);
    TextBuffer::inCharacters(name, capacity, length).put(statement, column.name);
    column.describe(type, size, digits, nullable);
  });
}

template <class Char>
SQLRETURN colAttribute(SQLHSTMT handle, SQLUSMALLINT number, SQLUSMALLINT id, SQLPOINTER text,
                       SQLSMALLINT capacity, SQLSMALLINT* length, SQLLEN* numeric) {
  return enter<Statement>(handle, [&](Statement& statement) {
    const Attribute value =
        statement.ird.field(static_cast<SQLSMALLINT>(number), static_cast<SQLSMALLINT>(id));
    if (const auto* small = std::get_if<SQLSMALLINT>(&value)) {
      assign(numeric, *small);
    } else if (const auto* integer = std::get_if<SQLINTEGER>(&value)) {
      assign(numeric, *integer);
    } else if (const auto* large = std::get_if<Length>(&value)) {
      assign(numeric, large->value);
    } else if (std::holds_alternative<std::string>(value)) {
      TextBuffer::inBytes<Char>(text, capacity, length).put(statement, value);
    } else {
      throw Error("HY091", "The field is no attribute of a column");
    }
  });
}

template <class Char>
SQLRETURN getCursorName(SQLHSTMT handle, Char* name, SQLSMALLINT capacity, SQLSMALLINT* length) {
  return enter<Statement>(handle, [&](Statement& s) {
    TextBuffer::inCharacters(name, capacity, length).put(s, s.cursorName);
  });
}

template <class Char>
SQLRETURN setCursorName(SQLHSTMT handle, Char* name, SQLSMALLINT length) {
  return enter<Statement>(handle, [&](Statement& s) { s.cursorName = requiredText(name, length); });
}

}  // namespace

SQLRETURN SQL_API SQLNumResultCols(SQLHSTMT handle, SQLSMALLINT* count) {
  return enter<Statement>(handle, [&](Statement& s) { assign(count, s.ird.count()); });
}

SQLRETURN SQL_API SQLBindCol(SQLHSTMT handle, SQLUSMALLINT number, SQLSMALLINT cType,
                             SQLPOINTER data, SQLLEN capacity, SQLLEN* length) {
  return enter<Statement>(handle, [&](Statement& statement) {
    if (data != nullptr && cTypeSize(cType) == 0 && capacity < 0) {
      throw badLength();
    }
    const LockedDescriptor bindings = statement.ard();
    bindings->edit(number).bind(cType, data, capacity, length);
    while (!bindings->records.empty() && !bindings->records.back().isBound()) {
      bindings->records.pop_back();
    }
  });
}

SQLRETURN SQL_API SQLFetch(SQLHSTMT handle) {
  return enter<Statement>(handle, [](Statement& s) { return s.fetch(); });
}

SQLRETURN SQL_API SQLFetchScroll(SQLHSTMT handle, SQLSMALLINT orientation, SQLLEN /*offset*/) {
  return enter<Statement>(handle, [&](Statement& statement) {
    requireForward(orientation);
    return statement.fetch();
  });
}

SQLRETURN SQL_API SQLExtendedFetch(SQLHSTMT handle, SQLUSMALLINT orientation, SQLLEN /*offset*/,
                                   SQLULEN* fetched, SQLUSMALLINT* statuses) {
  return enter<Statement>(handle, [&](Statement& statement) {
    requireForward(orientation);
    return statement.extendedFetch(fetched, statuses);
  });
}

SQLRETURN SQL_API SQLGetData(SQLHSTMT handle, SQLUSMALLINT number, SQLSMALLINT cType,
                             SQLPOINTER data, SQLLEN capacity, SQLLEN* length) {
  return enter<Statement>(handle, [&](Statement& statement) {
    Record buffer;
    if (cType == SQL_ARD_TYPE) {
      buffer = statement.ard()->at(number);
    } else {
      buffer.setConciseType(cType);
    }
    if (cTypeSize(buffer.conciseType) == 0 && capacity < 0) {
      throw badLength();
    }
    buffer.data = data;
    buffer.octetLength = capacity;
    buffer.indicator = length;
    return statement.cursor().getData(number, buffer);
  });
}

SQLRETURN SQL_API SQLSetPos(SQLHSTMT handle, SQLSETPOSIROW row, SQLUSMALLINT operation,
                            SQLUSMALLINT lock) {
  return enter<Statement>(handle, [&](Statement& statement) {
    if (operation != SQL_POSITION || lock != SQL_LOCK_NO_CHANGE) {
      throw notSupported("changes through a cursor");
    }
    statement.cursor().setPosition(row);
  });
}

SQLRETURN SQL_API SQLMoreResults(SQLHSTMT handle) {
  return enter<Statement>(handle, [](Statement& s) { return s.moreResults(); });
}

SQLRETURN SQL_API SQLCloseCursor(SQLHSTMT handle) {
  return enter<Statement>(handle, [](Statement& statement) {
    statement.cursor();
    statement.closeCursor();
  });
}

SQLRETURN SQL_API SQLDescribeCol(SQLHSTMT handle, SQLUSMALLINT number, SQLCHAR* name,
                                 SQLSMALLINT capacity, SQLSMALLINT* length, SQLSMALLINT* type,
                                 SQLULEN* size, SQLSMALLINT* digits, SQLSMALLINT* nullable) {
  return describeCol(handle, number, name, capacity, length, type, size, digits, nullable);
}

SQLRETURN SQL_API SQLDescribeColW(SQLHSTMT handle, SQLUSMALLINT number, SQLWCHAR* name,
                                  SQLSMALLINT capacity, SQLSMALLINT* length, SQLSMALLINT* type,
                                  SQLULEN* size, SQLSMALLINT* digits, SQLSMALLINT* nullable) {
  return describeCol(handle, number, name, capacity, length, type, size, digits, nullable);
}

SQLRETURN SQL_API SQLColAttribute(SQLHSTMT handle, SQLUSMALLINT number, SQLUSMALLINT id,
                                  SQLPOINTER text, SQLSMALLINT capacity, SQLSMALLINT* length,
                                  SQLLEN* numeric) {
  return colAttribute<SQLCHAR>(handle, number, id, text, capacity, length, numeric);
}

SQLRETURN SQL_API SQLColAttributeW(SQLHSTMT handle, SQLUSMALLINT number, SQLUSMALLINT id,
                                   SQLPOINTER text, SQLSMALLINT capacity, SQLSMALLINT* length,
                                   SQLLEN* numeric) {
  return colAttribute<SQLWCHAR>(handle, number, id, text, capacity, length, numeric);
}

SQLRETURN SQL_API SQLGetCursorName(SQLHSTMT handle, SQLCHAR* name, SQLSMALLINT capacity,
                                   SQLSMALLINT* length) {
  return getCursorName(handle, name, capacity, length);
}

SQLRETURN SQL_API SQLGetCursorNameW(SQLHSTMT handle, SQLWCHAR* name, SQLSMALLINT capacity,
                                    SQLSMALLINT* length) {
  return getCursorName(handle, name, capacity, length);
}

SQLRETURN SQL_API SQLSetCursorName(SQLHSTMT handle, SQLCHAR* name, SQLSMALLINT length) {
  return setCursorName(handle, name, length);
}

SQLRETURN SQL_API SQLSetCursorNameW(SQLHSTMT handle, SQLWCHAR* name, SQLSMALLINT length) {
  return setCursorName(handle, name, length);
}
