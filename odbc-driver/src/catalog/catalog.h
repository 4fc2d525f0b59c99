#pragma once

#include <memory>
#include <optional>
#include <string>

#include "convert/types.h"
#include "hive/session.h"

namespace skep {

/// A name or a pattern. An application passes a null pointer to mean any.
using Name = std::optional<std::string>;

/// ODBC's LIKE, with a backslash as its escape, in any case.
bool matchesPattern(std::string_view pattern, std::string_view name);

/// Gives the answers of the server's metadata calls the columns and the order that ODBC prescribes.
/// Hive has no catalogs, so their names are ignored.
class Catalog {
 public:
  using Result = std::unique_ptr<RowSource>;
  enum class Arguments { Patterns, Identifiers };

  Catalog(Session& session, Limits limits, TypeStyle style, Arguments arguments)
      : session_(session), limits_(limits), style_(style), arguments_(arguments) {}

  Result tables(const Name& catalog, const Name& schema, const Name& table, const Name& types);
  Result columns(const Name& schema, const Name& table, const Name& column);
  Result primaryKeys(const Name& schema, const Name& table);
  Result foreignKeys(const Name& parentSchema, const Name& parent, const Name& childSchema,
                     const Name& child);
  Result typeInfo(SQLSMALLINT wanted) const;

  /// For what the protocol has no call for. It takes one of the shapes in `shapes.h`.
  static Result empty(std::string_view shape);

 private:
  std::string exact(const std::string& name) const;
  std::string pattern(const Name& name) const;
  std::string schemaPattern(const Name& schema) const;
  std::string schemaOrCurrent(const Name& schema);

  Session& session_;
  Limits limits_;
  TypeStyle style_;
  Arguments arguments_;
};

}  // namespace skep
