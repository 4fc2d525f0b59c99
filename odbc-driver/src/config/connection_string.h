#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skep {

using KeyValues = std::vector<std::pair<std::string, std::string>>;

/// The keys of a connection string or a data source, in order. Keys match in any case, and the
/// first of equal keys wins, as ODBC prescribes.
class ConnectionString {
 public:
  /// Throws 08001, with a message that quotes nothing, since any part may be a password.
  static ConnectionString parse(std::string_view text);

  void add(std::string_view key, std::string_view value);
  void addAll(const KeyValues& entries);
  std::optional<std::string> find(std::string_view key) const;
  const KeyValues& entries() const { return entries_; }
  std::string format() const;

 private:
  KeyValues entries_;
};

}  // namespace skep
