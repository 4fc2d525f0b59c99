#include "sql/statement_text.h"

#include <algorithm>

#include "base/text.h"

namespace skep {
namespace {

bool isWordCharacter(char c) {
  return isDigit(c) || c == '_' || (toLower(c) >= 'a' && toLower(c) <= 'z');
}

size_t tokenEnd(std::string_view sql, size_t start) {
  const char first = sql[start];
  size_t at = start + 1;
  if (first == '\'' || first == '"' || first == '`') {
    while (at < sql.size() && sql[at] != first) {
      at += sql[at] == '\\' && first != '`' ? 2 : 1;
    }
    return std::min(at + 1, sql.size());
  }
  while (isWordCharacter(first) && at < sql.size() && isWordCharacter(sql[at])) {
    ++at;
  }
  return at;
}

}  // namespace

StatementText::StatementText(std::string sql) : sql_(std::move(sql)) {
  std::vector<Token> tokens = scan();
  // Hive refuses the semicolon that people end a statement with.
  while (!tokens.empty() && textOf(tokens.back()) == ";") {
    sql_.resize(tokens.back().start);
    tokens.pop_back();
  }
  kind_ = classify(tokens);
  if (tokens.empty() || isAnyOf(textOf(tokens[0]), {"SET", "DFS", "ADD"})) {
    return;  // What follows these is not SQL.
  }
  bool inLimit = false;
  for (const Token& token : tokens) {
    const std::string_view text = textOf(token);
    if (text == "?") {
      limitMarkers_.insert(limitMarkers_.end(), inLimit ? 1 : 0, markers_.size());
      markers_.push_back(token.start);
    } else if (equalsIgnoringCase(text, "LIMIT")) {
      inLimit = true;
      limitStart_ = token.depth == 0 ? token.start : limitStart_;
    } else if (!isDigit(text[0]) && !isAnyOf(text, {",", "OFFSET"})) {
      inLimit = false;
      limitStart_ = std::string::npos;
    }
  }
  findRow(tokens);
}

std::vector<StatementText::Token> StatementText::scan() const {
  std::vector<Token> tokens;
  int depth = 0;
  for (size_t at = 0; at < sql_.size();) {
    if (isSpace(sql_[at])) {
      ++at;
    } else if (sql_.compare(at, 2, "--") == 0) {
      at = sql_.find_first_of("\r\n", at);
    } else if (sql_.compare(at, 2, "/*") == 0) {
      at = std::min(sql_.find("*/", at + 2), sql_.size()) + 2;
    } else {
      depth -= sql_[at] == ')' ? 1 : 0;
      tokens.push_back({at, tokenEnd(sql_, at), depth});
      depth += sql_[at] == '(' ? 1 : 0;
      at = tokens.back().end;
    }
  }
  return tokens;
}

std::string_view StatementText::textOf(const Token& token) const {
  return std::string_view(sql_).substr(token.start, token.end - token.start);
}

StatementText::Kind StatementText::classify(const std::vector<Token>& tokens) const {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
      return token.depth == 0 && isAnyOf(textOf(token), words);
    });
  };
  const std::string_view first = tokens.empty() ? "" : textOf(tokens[0]);
  if (isAnyOf(first, {"SELECT", "VALUES", "(", "WITH", "FROM"})) {
    return has({"INTO", "OVERWRITE", "UPDATE", "DELETE"}) ? Kind::Write : Kind::Query;
  }
  if (isAnyOf(first, {"SHOW", "DESC", "DESCRIBE", "LIST"}) ||
      (isAnyOf(first, {"EXPLAIN"}) && !has({"ANALYZE"}))) {
    return Kind::Listing;
  }
  return isAnyOf(first, {"SET", "RESET", "USE", "ADD", "RELOAD", "PREPARE", "EXECUTE", "EXPLAIN"})
             ? Kind::Session
             : Kind::Write;
}

void StatementText::findRow(const std::vector<Token>& tokens) {
  if (markers_.empty() || tokens.size() < 2 || !isAnyOf(textOf(tokens[0]), {"INSERT"}) ||
      !isAnyOf(textOf(tokens[1]), {"INTO"})) {
    return;
  }
  const auto values = std::find_if(tokens.begin(), tokens.end(), [&](const Token& token) {
    return token.depth == 0 && isAnyOf(textOf(token), {"VALUES", "SELECT"});
  });
  const auto outside =
      std::count_if(values, tokens.end(), [](const Token& t) { return t.depth == 0; });
  if (outside == 3 && isAnyOf(textOf(*values), {"VALUES"}) && textOf(values[1]) == "(" &&
      textOf(tokens.back()) == ")" && markers_.front() > values->start) {
    rowStart_ = values[1].start;
    // A comment at the end would swallow the next row.
    sql_.resize(tokens.back().end);
    findTarget(tokens, values - tokens.begin());
  }
}

void StatementText::findTarget(const std::vector<Token>& tokens, size_t values) {
  if (tokens.size() - values != 2 * markers_.size() + 2) {
    return;
  }
  std::string table;
  std::string columns;
  for (size_t i = isAnyOf(textOf(tokens[2]), {"TABLE"}) ? 3 : 2; i < values; ++i) {
    const std::string_view text = textOf(tokens[i]);
    if (isAnyOf(text, {"PARTITION"})) {
      return;
    }
    if (text != "(" && text != ")") {
      (tokens[i].depth == 0 ? table : columns) += text;
    }
  }
  targetQuery_ = "SELECT " + (columns.empty() ? "*" : columns) + " FROM " + table;
}

std::string StatementText::fill(size_t start, size_t end, const Literals& literals) const {
  std::string sql;
  for (size_t i = 0; i < markers_.size() && markers_[i] < end; ++i) {
    // The spaces keep 1-? from becoming the comment 1--1.
    sql.append(sql_, start, markers_[i] - start).append(" ").append(literals[i]).append(" ");
    start = markers_[i] + 1;
  }
  return sql.append(sql_, start, end - start);
}

std::string StatementText::probe(Literals nulls) const {
  for (const size_t marker : limitMarkers_) {
    nulls[marker] = "0";
  }
  return fill(nulls);
}

std::string StatementText::emptyProbe(const Literals& nulls) const {
  const StatementText filled(probe(nulls));
  return filled.sql_.substr(0, filled.limitStart_) + "\nLIMIT 0";
}

}  // namespace skep
