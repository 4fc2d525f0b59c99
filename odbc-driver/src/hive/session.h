#pragma once

#include <memory>
#include <string>

#include "hive/cancellation.h"
#include "hive/channel.h"
#include "hive/row_source.h"

namespace skep {

/// The protocol's TGetInfoType.
enum class ServerInfo : int32_t { ProductName = 17, ProductVersion = 18, Keywords = 10006 };

/// A session on a server. Any thread may use it.
class Session {
 public:
  /// Throws 08001, 28000 or HYT00, with a message that names the cause and holds no secret.
  explicit Session(const Options& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  Channel& channel() { return *channel_; }
  const Options& options() const { return channel_->options(); }

  /// Skep, unlike Hive, takes ODBC's escapes, and can compile a statement without running it.
  bool isSkep() const { return isSkep_; }
  bool sortsNullsHigh() const { return sortsNullsHigh_; }

  /// Runs a statement to its end.
  std::shared_ptr<Operation> execute(std::string_view sql, const Limits& limits);

  /// Only for Skep.
  std::vector<Column> describe(std::string_view sql, const Limits& limits);

  std::unique_ptr<RowSource> rowsOf(std::shared_ptr<Operation> operation, uint64_t maxRows) const;

  /// Begins a call whose first field is the session's handle.
  Request request(const char* method) const { return Request(method).structure(1, handle_); }

  /// Runs a metadata call. Each row has at least `width` values.
  std::vector<TextRow> list(const Request& request, size_t width, const Limits& limits);

  /// The one value that a query gives.
  std::string queryText(std::string_view sql);

  std::string info(ServerInfo type);

 private:
  void open(const Deadline& deadline);
  Request statement(std::string_view sql, const char* mode, const Limits& limits) const;
  std::shared_ptr<Operation> run(const Request& request, const Limits& limits);

  std::shared_ptr<Channel> channel_;
  std::string handle_;
  bool isSkep_ = false;
  bool sortsNullsHigh_ = false;
};

}  // namespace skep
