// Entry points for connections.
#include "api/entry.h"
#include "handles/connection.h"

using namespace skep;

namespace {

constexpr SQLUSMALLINT kFunctions[] = {
    SQL_API_SQLALLOCHANDLE,     SQL_API_SQLBINDCOL,        SQL_API_SQLBINDPARAMETER,
    SQL_API_SQLBROWSECONNECT,   SQL_API_SQLCANCEL,         SQL_API_SQLCANCELHANDLE,
    SQL_API_SQLCLOSECURSOR,     SQL_API_SQLCOLATTRIBUTE,   SQL_API_SQLCOLUMNPRIVILEGES,
    SQL_API_SQLCOLUMNS,         SQL_API_SQLCONNECT,        SQL_API_SQLCOPYDESC,
    SQL_API_SQLDESCRIBECOL,     SQL_API_SQLDESCRIBEPARAM,  SQL_API_SQLDISCONNECT,
    SQL_API_SQLDRIVERCONNECT,   SQL_API_SQLENDTRAN,        SQL_API_SQLEXECDIRECT,
    SQL_API_SQLEXECUTE,         SQL_API_SQLEXTENDEDFETCH,  SQL_API_SQLFETCH,
    SQL_API_SQLFETCHSCROLL,     SQL_API_SQLFOREIGNKEYS,    SQL_API_SQLFREEHANDLE,
    SQL_API_SQLFREESTMT,        SQL_API_SQLGETCONNECTATTR, SQL_API_SQLGETCURSORNAME,
    SQL_API_SQLGETDATA,         SQL_API_SQLGETDESCFIELD,   SQL_API_SQLGETDESCREC,
    SQL_API_SQLGETDIAGFIELD,    SQL_API_SQLGETDIAGREC,     SQL_API_SQLGETENVATTR,
    SQL_API_SQLGETFUNCTIONS,    SQL_API_SQLGETINFO,        SQL_API_SQLGETSTMTATTR,
    SQL_API_SQLGETTYPEINFO,     SQL_API_SQLMORERESULTS,    SQL_API_SQLNATIVESQL,
    SQL_API_SQLNUMPARAMS,       SQL_API_SQLNUMRESULTCOLS,  SQL_API_SQLPARAMDATA,
    SQL_API_SQLPREPARE,         SQL_API_SQLPRIMARYKEYS,    SQL_API_SQLPROCEDURECOLUMNS,
    SQL_API_SQLPROCEDURES,      SQL_API_SQLPUTDATA,        SQL_API_SQLROWCOUNT,
    SQL_API_SQLSETCONNECTATTR,  SQL_API_SQLSETCURSORNAME,  SQL_API_SQLSETDESCFIELD,
    SQL_API_SQLSETDESCREC,      SQL_API_SQLSETENVATTR,     SQL_API_SQLSETPOS,
    SQL_API_SQLSETSTMTATTR,     SQL_API_SQLSPECIALCOLUMNS, SQL_API_SQLSTATISTICS,
    SQL_API_SQLTABLEPRIVILEGES, SQL_API_SQLTABLES};

template <class Char>
SQLRETURN connectByName(SQLHDBC handle, Char* dsn, SQLSMALLINT dsnLength, Char* user,
                        SQLSMALLINT userLength, Char* password, SQLSMALLINT passwordLength) {
  return enter<Connection>(handle, [&](Connection& connection) {
    ConnectionString keys;
    for (const auto& [key, value] :
         KeyValues{{"DSN", optionalText(dsn, dsnLength).value_or("")},
                   {"UID", optionalText(user, userLength).value_or("")},
                   {"PWD", optionalText(password, passwordLength).value_or("")}}) {
      if (!value.empty()) {
        keys.add(key, value);
      }
    }
    connection.connect(keys);
  });
}

/// The driver has no dialog, so every kind of completion is SQL_DRIVER_NOPROMPT.
template <class Char>
SQLRETURN driverConnect(SQLHDBC handle, Char* in, SQLSMALLINT inLength, Char* out,
                        SQLSMALLINT capacity, SQLSMALLINT* length) {
  return enter<Connection>(handle, [&](Connection& connection) {
    connection.connect(ConnectionString::parse(requiredText(in, inLength)));
    TextBuffer::inCharacters(out, std::max<SQLLEN>(capacity, 0), length)
        .put(connection, connection.givenKeys().format());
  });
}

template <class Char>
SQLRETURN browseConnect(SQLHDBC handle, Char* in, SQLSMALLINT inLength, Char* out,
                        SQLSMALLINT capacity, SQLSMALLINT* length) {
  return enter<Connection>(handle, [&](Connection& connection) {
    const bool connected = connection.browse(ConnectionString::parse(requiredText(in, inLength)));
    TextBuffer::inCharacters(out, capacity, length)
        .put(connection, connected ? connection.givenKeys().format()
                                   : "Host:Host=?;*Port:Port=?;*UID:User=?;*PWD:Password=?");
    return connected ? SQL_SUCCESS : SQL_NEED_DATA;
  });
}

template <class Char>
SQLRETURN getConnectAttr(SQLHDBC handle, SQLINTEGER id, SQLPOINTER out, SQLINTEGER capacity,
                         SQLINTEGER* length) {
  return enter<Connection>(handle, [&](Connection& c) {
    TextBuffer::inBytes<Char>(out, capacity, length).put(c, c.attribute(id));
  });
}

template <class Char>
SQLRETURN setConnectAttr(SQLHDBC handle, SQLINTEGER id, SQLPOINTER value, SQLINTEGER length) {
  return enter<Connection>(handle, [&](Connection& connection) {
    if (id == SQL_ATTR_CURRENT_CATALOG) {
      connection.useSchema(attributeText<Char>(value, length));
    } else {
      connection.setAttribute(id, value);
    }
  });
}

template <class Char>
SQLRETURN getInfo(SQLHDBC handle, SQLUSMALLINT id, SQLPOINTER out, SQLSMALLINT capacity,
                  SQLSMALLINT* length) {
  return enter<Connection>(handle, [&](Connection& c) {
    TextBuffer::inBytes<Char>(out, capacity, length).put(c, c.info(id));
  });
}

/// The server translates the escapes, so the driver sends the text as it is.
template <class Char>
SQLRETURN nativeSql(SQLHDBC handle, Char* in, SQLINTEGER inLength, Char* out, SQLINTEGER capacity,
                    SQLINTEGER* length) {
  return enter<Connection>(handle, [&](Connection& c) {
    TextBuffer::inCharacters(out, capacity, length).put(c, requiredText(in, inLength));
  });
}

}  // namespace

SQLRETURN SQL_API SQLDisconnect(SQLHDBC handle) {
  return enter<Connection>(handle, [](Connection& connection) { connection.disconnect(); });
}

SQLRETURN SQL_API SQLEndTran(SQLSMALLINT kind, SQLHANDLE handle, SQLSMALLINT completion) {
  if (kind == SQL_HANDLE_ENV) {
    return enter<Environment>(
        handle, [](Environment&) { throw notSupported("transactions across connections"); });
  }
  return enter<Connection>(handle,
                           [&](Connection& connection) { connection.endTransaction(completion); });
}

SQLRETURN SQL_API SQLGetFunctions(SQLHDBC handle, SQLUSMALLINT id, SQLUSMALLINT* out) {
  return enter<Connection>(handle, [&](Connection&) {
    constexpr SQLUSMALLINT kOdbc2Functions = 100;
    if (out == nullptr) {
      throw Error("HY009", "There is no buffer for the answer");
    }
    std::fill_n(out,
                id == SQL_API_ODBC3_ALL_FUNCTIONS ? SQL_API_ODBC3_ALL_FUNCTIONS_SIZE
                : id == SQL_API_ALL_FUNCTIONS     ? kOdbc2Functions
                                                  : 1,
                SQL_FALSE);
    for (const SQLUSMALLINT function : kFunctions) {
      if (id == SQL_API_ODBC3_ALL_FUNCTIONS) {
        out[function / 16] |= 1 << function % 16;
      } else if (id == SQL_API_ALL_FUNCTIONS && function < kOdbc2Functions) {
        out[function] = SQL_TRUE;
      } else if (id == function) {
        *out = SQL_TRUE;
      }
    }
  });
}

SQLRETURN SQL_API SQLConnect(SQLHDBC handle, SQLCHAR* dsn, SQLSMALLINT dsnLength, SQLCHAR* user,
                             SQLSMALLINT userLength, SQLCHAR* password,
                             SQLSMALLINT passwordLength) {
  return connectByName(handle, dsn, dsnLength, user, userLength, password, passwordLength);
}

SQLRETURN SQL_API SQLConnectW(SQLHDBC handle, SQLWCHAR* dsn, SQLSMALLINT dsnLength, SQLWCHAR* user,
                              SQLSMALLINT userLength, SQLWCHAR* password,
                              SQLSMALLINT passwordLength) {
  return connectByName(handle, dsn, dsnLength, user, userLength, password, passwordLength);
}

SQLRETURN SQL_API SQLDriverConnect(SQLHDBC handle, SQLHWND /*window*/, SQLCHAR* in,
                                   SQLSMALLINT inLength, SQLCHAR* out, SQLSMALLINT capacity,
                                   SQLSMALLINT* length, SQLUSMALLINT /*completion*/) {
  return driverConnect(handle, in, inLength, out, capacity, length);
}

SQLRETURN SQL_API SQLDriverConnectW(SQLHDBC handle, SQLHWND /*window*/, SQLWCHAR* in,
                                    SQLSMALLINT inLength, SQLWCHAR* out, SQLSMALLINT capacity,
                                    SQLSMALLINT* length, SQLUSMALLINT /*completion*/) {
  return driverConnect(handle, in, inLength, out, capacity, length);
}

SQLRETURN SQL_API SQLBrowseConnect(SQLHDBC handle, SQLCHAR* in, SQLSMALLINT inLength, SQLCHAR* out,
                                   SQLSMALLINT capacity, SQLSMALLINT* length) {
  return browseConnect(handle, in, inLength, out, capacity, length);
}

SQLRETURN SQL_API SQLBrowseConnectW(SQLHDBC handle, SQLWCHAR* in, SQLSMALLINT inLength,
                                    SQLWCHAR* out, SQLSMALLINT capacity, SQLSMALLINT* length) {
  return browseConnect(handle, in, inLength, out, capacity, length);
}

SQLRETURN SQL_API SQLGetConnectAttr(SQLHDBC handle, SQLINTEGER id, SQLPOINTER out,
                                    SQLINTEGER capacity, SQLINTEGER* length) {
  return getConnectAttr<SQLCHAR>(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLGetConnectAttrW(SQLHDBC handle, SQLINTEGER id, SQLPOINTER out,
                                     SQLINTEGER capacity, SQLINTEGER* length) {
  return getConnectAttr<SQLWCHAR>(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLSetConnectAttr(SQLHDBC handle, SQLINTEGER id, SQLPOINTER value,
                                    SQLINTEGER length) {
  return setConnectAttr<SQLCHAR>(handle, id, value, length);
}

SQLRETURN SQL_API SQLSetConnectAttrW(SQLHDBC handle, SQLINTEGER id, SQLPOINTER value,
                                     SQLINTEGER length) {
  return setConnectAttr<SQLWCHAR>(handle, id, value, length);
}

SQLRETURN SQL_API SQLGetInfo(SQLHDBC handle, SQLUSMALLINT id, SQLPOINTER out, SQLSMALLINT capacity,
                             SQLSMALLINT* length) {
  return getInfo<SQLCHAR>(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLGetInfoW(SQLHDBC handle, SQLUSMALLINT id, SQLPOINTER out, SQLSMALLINT capacity,
                              SQLSMALLINT* length) {
  return getInfo<SQLWCHAR>(handle, id, out, capacity, length);
}

SQLRETURN SQL_API SQLNativeSql(SQLHDBC handle, SQLCHAR* in, SQLINTEGER inLength, SQLCHAR* out,
                               SQLINTEGER capacity, SQLINTEGER* length) {
  return nativeSql(handle, in, inLength, out, capacity, length);
}

SQLRETURN SQL_API SQLNativeSqlW(SQLHDBC handle, SQLWCHAR* in, SQLINTEGER inLength, SQLWCHAR* out,
                                SQLINTEGER capacity, SQLINTEGER* length) {
  return nativeSql(handle, in, inLength, out, capacity, length);
}
