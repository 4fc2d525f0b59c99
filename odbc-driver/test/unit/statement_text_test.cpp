#include "sql/statement_text.h"

#include "catalog/catalog.h"
#include "outcome.h"

using namespace skep;

TEST_CASE("a question mark is a marker only outside quotes and comments") {
  CHECK(StatementText(R"(SELECT '?\'?', "?", `?\`, ? /* ? */ -- ?)").markerCount() == 1);
  CHECK(StatementText("SELECT 'unclosed ?\\").markerCount() == 0);
  CHECK(StatementText("SET a=b?c").markerCount() == 0);
  CHECK(StatementText("SELECT 1-?;; ").fill({"-1"}) == "SELECT 1- -1 ");
}

TEST_CASE("whatever may have an effect is a write") {
  using enum StatementText::Kind;
  for (const char* sql : {"WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a", "DROP TABLE t",
                          "FROM a INSERT OVERWRITE TABLE t SELECT 1", "", "LOAD DATA"}) {
    CHECK(StatementText(sql).kind() == Write);
  }
  CHECK(StatementText("/* a */ (select 'INTO')").kind() == Query);
  CHECK(StatementText("EXPLAIN SELECT 1").kind() == Listing);
  CHECK(StatementText("EXPLAIN ANALYZE SELECT 1").kind() == Session);
}

TEST_CASE("the probe of a query asks for no rows") {
  CHECK(StatementText("SELECT 1 -- a").emptyProbe({}) == "SELECT 1 -- a\nLIMIT 0");
  CHECK(StatementText("SELECT ? LIMIT 2, ?").emptyProbe({"NULL", "NULL"}) ==
        "SELECT  NULL  \nLIMIT 0");
  CHECK(StatementText("SELECT * FROM (SELECT 1 LIMIT ?) t").emptyProbe({"NULL"}) ==
        "SELECT * FROM (SELECT 1 LIMIT  0 ) t\nLIMIT 0");
}

TEST_CASE("only an INSERT INTO of one row takes more rows") {
  const StatementText insert("INSERT INTO TABLE d.`t` (a, b) VALUES (?, ?) -- a");
  CHECK(insert.fillRow({"1", "2"}) == "( 1 ,  2 )");
  CHECK(insert.targetQuery() == "SELECT a,b FROM d.`t`");
  for (const char* sql : {"INSERT OVERWRITE TABLE t VALUES (?)", "INSERT INTO t VALUES (?), (?)",
                          "INSERT INTO t PARTITION (p=?) VALUES (?)", "INSERT INTO t SELECT (?)"}) {
    CHECK_FALSE(StatementText(sql).takesMoreRows());
  }
}

TEST_CASE("search patterns have two wildcards and an escape") {
  CHECK(matchesPattern("a%c_", "AbcbcÉ"));
  CHECK(matchesPattern("a\\_b%", "a_b"));
  CHECK_FALSE(matchesPattern("a\\_b", "axb"));
  CHECK_FALSE(matchesPattern("a.*", "ab"));
}
