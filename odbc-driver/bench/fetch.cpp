// The ODBC client of `skep-bench drivers`. It runs the statements that it is given, and times the
// last, whose rows it fetches into bound arrays. It prints the nanoseconds, the number of rows, and
// the hash that the benchmark's Answer.digest gives for them.
#include <sql.h>
#include <sqlext.h>

#include <array>
#include <bit>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr size_t kRows = 1000;

template <class Value>
struct BoundColumn {
  std::array<Value, kRows> values;
  std::array<SQLLEN, kRows> lengths;
};

/// The columns of the benchmark's table, which holds no NULL and only ASCII text.
struct Rowset {
  BoundColumn<int64_t> id;
  BoundColumn<int32_t> category;
  BoundColumn<double> amount;
  BoundColumn<std::array<char, 32>> name;
  BoundColumn<SQLCHAR> paid;
  SQLULEN size;
};

void check(SQLRETURN code, SQLSMALLINT kind, SQLHANDLE handle) {
  if (code != SQL_SUCCESS) {
    std::array<SQLCHAR, 1024> message{};
    SQLGetDiagField(kind, handle, 1, SQL_DIAG_MESSAGE_TEXT, message.data(), message.size(),
                    nullptr);
    std::fprintf(stderr, "%s\n", message.data());
    std::exit(EXIT_FAILURE);
  }
}

SQLHSTMT connect(std::string keys) {
  SQLHENV environment = nullptr;
  SQLHDBC connection = nullptr;
  SQLHSTMT statement = nullptr;
  SQLAllocHandle(SQL_HANDLE_ENV, nullptr, &environment);
  SQLSetEnvAttr(environment, SQL_ATTR_ODBC_VERSION, SQLPOINTER(SQL_OV_ODBC3_80), 0);
  SQLAllocHandle(SQL_HANDLE_DBC, environment, &connection);
  check(SQLDriverConnect(connection, nullptr, reinterpret_cast<SQLCHAR*>(keys.data()), SQL_NTS,
                         nullptr, 0, nullptr, SQL_DRIVER_NOPROMPT),
        SQL_HANDLE_DBC, connection);
  SQLAllocHandle(SQL_HANDLE_STMT, connection, &statement);
  return statement;
}

void execute(SQLHSTMT statement, char* sql) {
  SQLFreeStmt(statement, SQL_CLOSE);
  check(SQLExecDirect(statement, reinterpret_cast<SQLCHAR*>(sql), SQL_NTS), SQL_HANDLE_STMT,
        statement);
}

void bind(SQLHSTMT statement, Rowset& rows) {
  SQLUSMALLINT number = 0;
  const auto next = [&](SQLSMALLINT type, auto& column) {
    SQLBindCol(statement, ++number, type, column.values.data(), sizeof column.values[0],
               column.lengths.data());
  };
  next(SQL_C_SBIGINT, rows.id);
  next(SQL_C_SLONG, rows.category);
  next(SQL_C_DOUBLE, rows.amount);
  next(SQL_C_CHAR, rows.name);
  next(SQL_C_BIT, rows.paid);
  SQLSetStmtAttr(statement, SQL_ATTR_ROW_ARRAY_SIZE, SQLPOINTER(kRows), 0);
  SQLSetStmtAttr(statement, SQL_ATTR_ROWS_FETCHED_PTR, &rows.size, 0);
}

/// Mixes what Java's hashCode gives for each value.
uint64_t hashOf(const Rowset& rows, size_t row) {
  const auto folded = [](auto value) {
    const auto bits = std::bit_cast<uint64_t>(value);
    return static_cast<int32_t>(bits ^ bits >> 32);
  };
  uint32_t name = 0;
  for (SQLLEN i = 0; i < rows.name.lengths[row]; ++i) {
    name = 31 * name + rows.name.values[row][i];
  }
  uint64_t hash = 0;
  for (const int32_t code :
       {folded(rows.id.values[row]), rows.category.values[row], folded(rows.amount.values[row]),
        static_cast<int32_t>(name), rows.paid.values[row] != 0 ? 1231 : 1237}) {
    hash = hash * hash + 31 * hash + code;
  }
  return hash;
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 6) {
    std::fputs("Usage: fetch DRIVER HOST PORT USER STATEMENT...\n", stderr);
    return EXIT_FAILURE;
  }
  SQLHSTMT statement = connect(std::string("Driver=") + arguments[1] + ";Host=" + arguments[2] +
                               ";Port=" + arguments[3] + ";UID=" + arguments[4]);
  for (int i = 5; i < count - 1; ++i) {
    execute(statement, arguments[i]);
  }
  static Rowset rows;
  bind(statement, rows);

  const auto start = std::chrono::steady_clock::now();
  execute(statement, arguments[count - 1]);
  uint64_t fetched = 0;
  uint64_t sum = 0;
  for (SQLRETURN code = SQLFetch(statement); code != SQL_NO_DATA; code = SQLFetch(statement)) {
    check(code, SQL_HANDLE_STMT, statement);
    for (size_t row = 0; row < rows.size; ++row) {
      sum += hashOf(rows, row);
    }
    fetched += rows.size;
  }
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
  std::printf("%" PRId64 " %" PRIu64 " %" PRId64 "\n", time.count(), fetched,
              static_cast<int64_t>(sum));
}
