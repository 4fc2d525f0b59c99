// Entry points that prepare and run statements.
#include "api/entry.h"
#include "handles/statement.h"

using namespace skep;

namespace {

template <class Char>
SQLRETURN prepareText(SQLHSTMT handle, Char* sql, SQLINTEGER length) {
  return enter<Statement>(handle, [&](Statement& s) { s.prepare(requiredText(sql, length)); });
}

template <class Char>
SQLRETURN execDirect(SQLHSTMT handle, Char* sql, SQLINTEGER length) {
  return enter<Statement>(handle, [&](Statement& statement) {
    statement.prepare(requiredText(sql, length));
    return statement.execute();
  });
}

SQLRETURN getStmtAttr(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER out, SQLINTEGER capacity,
                      SQLINTEGER* length) {
  return enter<Statement>(handle, [&](Statement& s) {
    TextBuffer::inBytes<SQLCHAR>(out, capacity, length).put(s, s.attribute(id));
  });
}

SQLRETURN setStmtAttr(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER value) {
  return enter<Statement>(handle, [&](Statement& s) { s.setAttribute(id, value); });
}

}  // namespace

SQLRETURN SQL_API SQLExecute(SQLHSTMT handle) {
  return enter<Statement>(handle, [](Statement& s) { return s.execute(); });
}

SQLRETURN SQL_API SQLBindParameter(SQLHSTMT handle, SQLUSMALLINT number, SQLSMALLINT direction,
                                   SQLSMALLINT cType, SQLSMALLINT sqlType, SQLULEN size,
                                   SQLSMALLINT digits, SQLPOINTER data, SQLLEN capacity,
                                   SQLLEN* length) {
  return enter<Statement>(handle, [&](Statement& statement) {
    if (direction != SQL_PARAM_INPUT && direction != SQL_PARAM_INPUT_OUTPUT) {
      throw notSupported("output parameters");
    }
    // Each of these throws for an unknown type.
    cTypeSize(cType);
    defaultCType(sqlType);
    statement.apd()->edit(number).bind(cType, data, capacity, length);
    Record& parameter = statement.ipd.edit(number);
    parameter.setConciseType(sqlType);
    parameter.setSize(size, digits);
  });
}

SQLRETURN SQL_API SQLNumParams(SQLHSTMT handle, SQLSMALLINT* count) {
  return enter<Statement>(handle, [&](Statement& s) { assign(count, s.text().markerCount()); });
}

SQLRETURN SQL_API SQLDescribeParam(SQLHSTMT handle, SQLUSMALLINT number, SQLSMALLINT* type,
                                   SQLULEN* size, SQLSMALLINT* digits, SQLSMALLINT* nullable) {
  return enter<Statement>(handle, [&](Statement& s) {
    s.describeParameter(number).describe(type, size, digits, nullable);
  });
}

SQLRETURN SQL_API SQLParamData(SQLHSTMT handle, SQLPOINTER* token) {
  return enter<Statement>(handle, [&](Statement& s) { return s.paramData(token); });
}

SQLRETURN SQL_API SQLPutData(SQLHSTMT handle, SQLPOINTER data, SQLLEN length) {
  return enter<Statement>(handle, [&](Statement& s) { s.putData(data, length); });
}

SQLRETURN SQL_API SQLRowCount(SQLHSTMT handle, SQLLEN* count) {
  return enter<Statement>(handle, [&](Statement& s) { assign(count, s.rowCount()); });
}

SQLRETURN SQL_API SQLCancel(SQLHSTMT handle) {
  auto* statement = handleAs<Statement>(handle);
  if (statement == nullptr) {
    return SQL_INVALID_HANDLE;
  }
  try {
    statement->cancel();
    return SQL_SUCCESS;
  } catch (...) {
    return SQL_ERROR;
  }
}

/// No call on a connection is asynchronous, so there is nothing to cancel on one.
SQLRETURN SQL_API SQLCancelHandle(SQLSMALLINT kind, SQLHANDLE handle) {
  return kind == SQL_HANDLE_STMT ? SQLCancel(handle) : SQLRETURN{SQL_SUCCESS};
}

SQLRETURN SQL_API SQLFreeStmt(SQLHSTMT handle, SQLUSMALLINT option) {
  if (option == SQL_DROP) {
    return SQLFreeHandle(SQL_HANDLE_STMT, handle);
  }
  return enter<Statement>(handle, [&](Statement& statement) {
    if (option == SQL_CLOSE) {
      statement.closeCursor();
    } else if (option == SQL_UNBIND) {
      statement.ard()->records.clear();
    } else if (option == SQL_RESET_PARAMS) {
      statement.apd()->records.clear();
      statement.ipd.records.clear();
    } else {
      throw unknownAttribute(option);
    }
  });
}

SQLRETURN SQL_API SQLPrepare(SQLHSTMT handle, SQLCHAR* sql, SQLINTEGER length) {
  return prepareText(handle, sql, length);
}

SQLRETURN SQL_API SQLPrepareW(SQLHSTMT handle, SQLWCHAR* sql, SQLINTEGER length) {
  return prepareText(handle, sql, length);
}

SQLRETURN SQL_API SQLExecDirect(SQLHSTMT handle, SQLCHAR* sql, SQLINTEGER length) {
  return execDirect(handle, sql, length);
}

SQLRETURN SQL_API SQLExecDirectW(SQLHSTMT handle, SQLWCHAR* sql, SQLINTEGER length) {
  return execDirect(handle, sql, length);
}

SQLRETURN SQL_API SQLGetStmtAttr(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER out,
                                 SQLINTEGER capacity, SQLINTEGER* length) {
  return getStmtAttr(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLGetStmtAttrW(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER out,
                                  SQLINTEGER capacity, SQLINTEGER* length) {
  return getStmtAttr(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLSetStmtAttr(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER value,
                                 SQLINTEGER /*length*/) {
  return setStmtAttr(handle, id, value);
}

SQLRETURN SQL_API SQLSetStmtAttrW(SQLHSTMT handle, SQLINTEGER id, SQLPOINTER value,
                                  SQLINTEGER /*length*/) {
  return setStmtAttr(handle, id, value);
}
