// What only the DLL has. ODBC_CONNECTION names the server. The code page is 932, Shift JIS.
#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>

#include "client.h"
// The installer's header needs the types above.
#include <odbcinst.h>

namespace {

/// The second byte of 表 is that of a backslash.
constexpr const char* kJapanese = "\x95\x5C\x93\xFA";
constexpr const wchar_t* kWideJapanese = L"表日";

bool configure(WORD request, std::wstring keys, HWND window = nullptr) {
  keys += L';';
  std::ranges::replace(keys, L';', L'\0');
  return ConfigDSNW(window, request, L"Skep", keys.c_str());
}

std::wstring userOf(const std::wstring& keys) {
  Client client(keys);
  client.query(L"SELECT current_user()");
  return client.text(1);
}

}  // namespace

TEST_CASE_FIXTURE(Client, "narrow statements, parameters and values are in the code page") {
  REQUIRE(GetACP() == 932);
  std::string sql = std::string("SELECT '") + kJapanese + "', ?, ?";
  bind(1, kJapanese);
  bind(2, L"表日é");
  check(SQLExecDirect(statement, reinterpret_cast<SQLCHAR*>(sql.data()), SQL_NTS));
  check(SQLFetch(statement));
  CHECK((text(1) == kWideJapanese));
  CHECK((text(2) == kWideJapanese));
  CHECK(text<char>(3, 2) == std::string(kJapanese) + "?");
}

TEST_CASE_FIXTURE(Client, "narrow text is cut between characters") {
  char value[4];
  SQLLEN length = 0;
  SQLBindCol(statement, 1, SQL_C_CHAR, value, sizeof value, &length);
  query(L"SELECT '日表' AS `表日`");
  CHECK(std::string(value) == "\x93\xFA");
  CHECK(length == 4);
  SQLDescribeCol(statement, 1, reinterpret_cast<SQLCHAR*>(value), sizeof value, nullptr, nullptr,
                 nullptr, nullptr, nullptr);
  CHECK(std::string(value) == "\x95\x5C");
}

TEST_CASE_FIXTURE(Client, "half of a narrow character is refused") {
  bind(1, "\x95");
  CHECK_THROWS_WITH(query(L"SELECT ?"), doctest::Contains("22018"));
}

TEST_CASE("a data source is added, changed and used") {
  const std::wstring server = _wgetenv(L"ODBC_CONNECTION");
  REQUIRE(configure(ODBC_ADD_DSN, L"DSN=Skep 😀;UID=zoë;" + server));
  CHECK((userOf(L"DSN=Skep 😀") == L"zoë"));
  CHECK(configure(ODBC_CONFIG_DSN, L"DSN=Skep 😀;UID=ann"));
  CHECK((userOf(L"DSN=Skep 😀") == L"ann"));
  CHECK(ConfigDSN(nullptr, ODBC_ADD_DSN, "Skep", "DSN=\x93\xFA\0UID=\x95\x5C\0"));
  CHECK((userOf(L"DSN=日;" + server.substr(0, server.find(L";UID"))) == L"表"));
}

TEST_CASE("a bad request for a data source is refused") {
  CHECK_FALSE(configure(ODBC_ADD_DSN, L"Host=127.0.0.1"));
  CHECK_FALSE(configure(ODBC_ADD_DSN, L"DSN=a\\b;Host=127.0.0.1"));
  CHECK_FALSE(configure(ODBC_ADD_DSN, L"DSN=Skep;Host"));
  CHECK_FALSE(configure(ODBC_CONFIG_DSN, L"DSN=Missing;Host=127.0.0.1"));
  CHECK_FALSE(configure(ODBC_ADD_DSN, L"DSN=Skep", GetDesktopWindow()));
}

TEST_CASE("a wrong transport is named") {
  const std::wstring server = _wgetenv(L"ODBC_CONNECTION");
  CHECK_THROWS_WITH(Client(L"SSL=1;" + server), doctest::Contains("set SSL=0"));
  CHECK_THROWS_WITH(Client(L"ThriftTransport=2;" + server), doctest::Contains("ThriftTransport"));
}

TEST_CASE_FIXTURE(Client, "a query times out") {
  SQLSetStmtAttr(statement, SQL_ATTR_QUERY_TIMEOUT, SQLPOINTER(1), 0);
  CHECK_THROWS_WITH(query(L"SELECT TRANSFORM(1) USING 'sleep 120' AS x"),
                    doctest::Contains("HYT00"));
}
