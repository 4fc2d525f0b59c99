#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skep {

/// A statement with `?` markers. The driver knows only as much of HiveQL as it takes to find them,
/// and to tell what kind of statement this is.
class StatementText {
 public:
  enum class Kind { Query, Listing, Session, Write };
  using Literals = std::vector<std::string>;

  explicit StatementText(std::string sql);

  Kind kind() const { return kind_; }
  size_t markerCount() const { return markers_.size(); }
  std::string fill(const Literals& literals) const { return fill(0, sql_.size(), literals); }

  /// Whether it is INSERT INTO with one row of VALUES, so that more rows can be appended.
  bool takesMoreRows() const { return rowStart_ > 0; }
  std::string fillRow(const Literals& literals) const {
    return fill(rowStart_, sql_.size(), literals);
  }

  /// If each marker is a whole value of an INSERT, a query whose columns are those that they go to.
  const std::optional<std::string>& targetQuery() const { return targetQuery_; }

  /// The text to describe, given a typed NULL for each marker.
  std::string probe(Literals nulls) const;

  /// As `probe`, for a server that describes a query only by running it: it has LIMIT 0.
  std::string emptyProbe(const Literals& nulls) const;

 private:
  struct Token {
    size_t start;
    size_t end;
    int depth;
  };

  std::vector<Token> scan() const;
  std::string_view textOf(const Token& token) const;
  Kind classify(const std::vector<Token>& tokens) const;
  void findRow(const std::vector<Token>& tokens);
  void findTarget(const std::vector<Token>& tokens, size_t values);
  std::string fill(size_t start, size_t end, const Literals& literals) const;

  std::string sql_;
  Kind kind_ = Kind::Write;
  std::vector<size_t> markers_;
  std::vector<size_t> limitMarkers_;  ///< Which markers are row counts, and so cannot be NULL.
  size_t limitStart_ = std::string::npos;
  size_t rowStart_ = 0;
  std::optional<std::string> targetQuery_;
};

}  // namespace skep
