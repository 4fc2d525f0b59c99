#pragma once

#include <vector>

#include "convert/to_literal.h"
#include "handles/descriptor.h"
#include "sql/statement_text.h"

namespace skep {

/// The values of one execution, for each row of the parameter array, as literals.
class ParameterSets {
 public:
  /// A statement to run, and the rows of the array that it stands for.
  struct Run {
    std::string sql;
    std::vector<size_t> rows;
  };

  /// Converts every value that is there, so that a bad one fails before anything has run.
  ParameterSets(size_t markers, const Descriptor& application, const Descriptor& implementation);

  static ParameterType typeOf(const Record& application, const Record& implementation);

  /// Whether values are to come by SQLPutData.
  bool needsData() const { return !deferred_.empty(); }

  /// Ends the value that was being put, and moves to the next. Returns false if there is none.
  bool nextDeferred(SQLPOINTER* token);
  void put(SQLPOINTER data, SQLLEN length);

  /// Each INSERT is a job and a file, so rows are gathered into few statements where that is
  /// possible.
  std::vector<Run> runs(const StatementText& text) const;

 private:
  struct Set {
    size_t row;
    StatementText::Literals literals;
  };
  struct Deferred {
    size_t set;
    size_t marker;
    ParameterType type;
    void* token;
  };

  std::string read(const Descriptor& application, size_t row, size_t marker,
                   const ParameterType& type);

  std::vector<Set> sets_;
  std::vector<Deferred> deferred_;
  size_t asked_ = 0;
  std::string pieces_;
  bool piecesAreNull_ = false;
};

}  // namespace skep
