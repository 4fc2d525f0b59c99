// The replies of TCLIService. The numbers of the fields are those of Hive's TCLIService.thrift.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/connection_string.h"
#include "hive/batch.h"
#include "hive/server_error.h"
#include "thrift/reader.h"

namespace skep {

/// A reply that has only its status. The others add the fields that the driver uses.
struct Reply {
  Reply() = default;
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;
  virtual ~Reply() = default;

  /// Reads a whole message. Throws only if it is malformed; a refusal is left in `failure`.
  void read(Reader& in, std::string_view method, int32_t sequence);

  std::optional<ServerError> failure;

 private:
  virtual bool readField(Reader& /*in*/, Field /*field*/) { return false; }
};

struct SessionReply : Reply {
  int32_t protocolVersion = 0;
  std::string handle;
  KeyValues settings;

 private:
  bool readField(Reader& in, Field field) override;
};

/// The reply to a call that starts an operation.
struct OperationReply : Reply {
  std::string handle;
  bool hasResultSet = false;

 private:
  bool readField(Reader& in, Field field) override;
};

enum class OperationState : int32_t {
  Initialized,
  Running,
  Finished,
  Cancelled,
  Closed,
  Failed,
  Unknown,
  Pending,
  TimedOut,
};

struct StatusReply : Reply {
  OperationState state = OperationState::Unknown;
  ServerError error;
  bool hasResultSet = false;
  int64_t modifiedRows = -1;

 private:
  bool readField(Reader& in, Field field) override;
};

struct SchemaReply : Reply {
  std::vector<Column> columns;

 private:
  bool readField(Reader& in, Field field) override;
};

struct FetchReply : Reply {
  bool hasMoreRows = true;
  std::optional<std::vector<ColumnLayout>> layout;

 private:
  bool readField(Reader& in, Field field) override;
};

struct InfoReply : Reply {
  std::string text;

 private:
  bool readField(Reader& in, Field field) override;
};

}  // namespace skep
