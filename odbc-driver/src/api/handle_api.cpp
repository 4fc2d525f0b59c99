// Entry points for handles, environments and diagnostics.
#include "api/entry.h"
#include "handles/statement.h"

using namespace skep;

namespace {

/// Reading diagnostics must not clear or add any.
template <class Body>
SQLRETURN inspect(SQLSMALLINT kind, SQLHANDLE raw, Body body) noexcept {
  auto* handle = static_cast<Handle*>(raw);
  if (handle == nullptr || handle->kind() != kind) {
    return SQL_INVALID_HANDLE;
  }
  try {
    const std::lock_guard lock(*handle->mutex());
    return static_cast<SQLRETURN>(body(*handle));
  } catch (...) {
    return SQL_ERROR;
  }
}

std::string messageOf(const Diagnostic& diagnostic) {
  return std::string("[Skep][ODBC] ") + diagnostic.error.what();
}

Attribute diagnosticField(const Diagnostic& diagnostic, SQLSMALLINT id) {
  const std::string& state = diagnostic.error.sqlState();
  switch (id) {
    case SQL_DIAG_SQLSTATE: return state;
    case SQL_DIAG_NATIVE: return SQLINTEGER{diagnostic.error.nativeCode()};
    case SQL_DIAG_MESSAGE_TEXT: return messageOf(diagnostic);
    case SQL_DIAG_ROW_NUMBER: return Length{diagnostic.row};
    case SQL_DIAG_COLUMN_NUMBER: return diagnostic.column;
    case SQL_DIAG_CLASS_ORIGIN: return "ISO 9075";
    case SQL_DIAG_SUBCLASS_ORIGIN:
      return state[2] == 'S' || state[2] == 'T' ? "ODBC 3.0" : "ISO 9075";
    case SQL_DIAG_CONNECTION_NAME:
    case SQL_DIAG_SERVER_NAME: return "";
    default: throw unknownAttribute(id);
  }
}

std::optional<Attribute> diagnosticHeader(Handle& handle, SQLSMALLINT id) {
  const auto* statement = handleAs<Statement>(&handle);
  switch (id) {
    case SQL_DIAG_NUMBER: return static_cast<SQLINTEGER>(handle.diagnostics.size());
    case SQL_DIAG_RETURNCODE: return handle.returnCode;
    case SQL_DIAG_ROW_COUNT: return Length{statement == nullptr ? 0 : statement->rowCount()};
    case SQL_DIAG_CURSOR_ROW_COUNT: return Length{-1};
    case SQL_DIAG_DYNAMIC_FUNCTION: return "";
    case SQL_DIAG_DYNAMIC_FUNCTION_CODE: return SQLINTEGER{SQL_DIAG_UNKNOWN_STATEMENT};
    default: return std::nullopt;
  }
}

template <class Char>
SQLRETURN getDiagRec(SQLSMALLINT kind, SQLHANDLE raw, SQLSMALLINT number, Char* state,
                     SQLINTEGER* native, Char* message, SQLSMALLINT capacity, SQLSMALLINT* length) {
  return inspect(kind, raw, [&](Handle& handle) {
    if (number > std::ssize(handle.diagnostics)) {
      return SQL_NO_DATA;
    }
    const Diagnostic& diagnostic = handle.diagnostics.at(number - 1);
    TextBuffer::inCharacters<Char, SQLSMALLINT>(state, SQL_SQLSTATE_SIZE + 1, nullptr)
        .tryPut(diagnostic.error.sqlState());
    assign(native, diagnostic.error.nativeCode());
    return TextBuffer::inCharacters(message, capacity, length).tryPut(messageOf(diagnostic))
               ? SQL_SUCCESS
               : SQL_SUCCESS_WITH_INFO;
  });
}

template <class Char>
SQLRETURN getDiagField(SQLSMALLINT kind, SQLHANDLE raw, SQLSMALLINT number, SQLSMALLINT id,
                       SQLPOINTER out, SQLSMALLINT capacity, SQLSMALLINT* length) {
  return inspect(kind, raw, [&](Handle& handle) {
    const std::optional<Attribute> header = diagnosticHeader(handle, id);
    if (!header && number > std::ssize(handle.diagnostics)) {
      return SQL_NO_DATA;
    }
    const Attribute value =
        header ? *header : diagnosticField(handle.diagnostics.at(number - 1), id);
    return TextBuffer::inBytes<Char>(out, capacity, length).tryPutValue(value)
               ? SQL_SUCCESS
               : SQL_SUCCESS_WITH_INFO;
  });
}

}  // namespace

SQLRETURN SQL_API SQLAllocHandle(SQLSMALLINT kind, SQLHANDLE parent, SQLHANDLE* out) {
  if (out == nullptr) {
    return SQL_ERROR;
  }
  *out = nullptr;
  try {
    switch (kind) {
      case SQL_HANDLE_ENV: *out = static_cast<Handle*>(new Environment()); return SQL_SUCCESS;
      case SQL_HANDLE_DBC:
        return enter<Environment>(
            parent, [&](Environment& e) { *out = static_cast<Handle*>(new Connection(e)); });
      case SQL_HANDLE_STMT:
        return enter<Connection>(
            parent, [&](Connection& c) { *out = c.adopt(std::make_shared<Statement>(c)); });
      case SQL_HANDLE_DESC:
        return enter<Connection>(
            parent, [&](Connection& c) { *out = c.adopt(std::make_shared<Descriptor>(c)); });
      default: return SQL_ERROR;
    }
  } catch (const std::bad_alloc&) {
    return SQL_ERROR;
  }
}

SQLRETURN SQL_API SQLFreeHandle(SQLSMALLINT kind, SQLHANDLE raw) {
  auto* handle = static_cast<Handle*>(raw);
  if (handle == nullptr || handle->kind() != kind) {
    return SQL_INVALID_HANDLE;
  }
  if (auto* statement = handleAs<Statement>(raw)) {
    statement->connection.release(*statement);
  } else if (auto* descriptor = handleAs<Descriptor>(raw)) {
    if (descriptor->owner == nullptr) {
      return enter<Descriptor>(raw, [](Descriptor&) {
        throw Error("HY017", "A statement's own descriptor cannot be freed");
      });
    }
    handleAs<Connection>(descriptor->owner)->release(*descriptor);
  } else {
    delete handle;
  }
  return SQL_SUCCESS;
}

SQLRETURN SQL_API SQLSetEnvAttr(SQLHENV handle, SQLINTEGER id, SQLPOINTER value,
                                SQLINTEGER /*length*/) {
  return enter<Environment>(handle, [&](Environment& environment) {
    if (id == SQL_ATTR_ODBC_VERSION) {
      environment.odbcVersion = static_cast<SQLINTEGER>(asNumber(value));
    } else if (id != SQL_ATTR_OUTPUT_NTS || asNumber(value) != SQL_TRUE) {
      throw notSupported("this attribute of the environment");
    }
  });
}

SQLRETURN SQL_API SQLGetEnvAttr(SQLHENV handle, SQLINTEGER id, SQLPOINTER out, SQLINTEGER capacity,
                                SQLINTEGER* length) {
  return enter<Environment>(handle, [&](Environment& environment) {
    if (id != SQL_ATTR_ODBC_VERSION && id != SQL_ATTR_OUTPUT_NTS) {
      throw unknownAttribute(id);
    }
    TextBuffer::inBytes<SQLCHAR>(out, capacity, length)
        .put(environment,
             id == SQL_ATTR_ODBC_VERSION ? environment.odbcVersion : SQLINTEGER{SQL_TRUE});
  });
}

SQLRETURN SQL_API SQLGetDiagRec(SQLSMALLINT kind, SQLHANDLE handle, SQLSMALLINT number,
                                SQLCHAR* state, SQLINTEGER* native, SQLCHAR* message,
                                SQLSMALLINT capacity, SQLSMALLINT* length) {
  return getDiagRec(kind, handle, number, state, native, message, capacity, length);
}

SQLRETURN SQL_API SQLGetDiagRecW(SQLSMALLINT kind, SQLHANDLE handle, SQLSMALLINT number,
                                 SQLWCHAR* state, SQLINTEGER* native, SQLWCHAR* message,
                                 SQLSMALLINT capacity, SQLSMALLINT* length) {
  return getDiagRec(kind, handle, number, state, native, message, capacity, length);
}

SQLRETURN SQL_API SQLGetDiagField(SQLSMALLINT kind, SQLHANDLE handle, SQLSMALLINT number,
                                  SQLSMALLINT id, SQLPOINTER out, SQLSMALLINT capacity,
                                  SQLSMALLINT* length) {
  return getDiagField<SQLCHAR>(kind, handle, number, id, out, capacity, length);
}

SQLRETURN SQL_API SQLGetDiagFieldW(SQLSMALLINT kind, SQLHANDLE handle, SQLSMALLINT number,
                                   SQLSMALLINT id, SQLPOINTER out, SQLSMALLINT capacity,
                                   SQLSMALLINT* length) {
  return getDiagField<SQLWCHAR>(kind, handle, number, id, out, capacity, length);
}
