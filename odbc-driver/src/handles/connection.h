#pragma once

#include <atomic>
#include <optional>

#include "convert/types.h"
#include "handles/handle.h"
#include "hive/session.h"

namespace skep {

class Connection final : public Handle {
 public:
  static constexpr SQLSMALLINT kKind = SQL_HANDLE_DBC;

  explicit Connection(const Environment& environment)
      : Handle(kKind), odbc2_(environment.odbcVersion == SQL_OV_ODBC2) {}

  /// The keys override those of the DSN that they name.
  void connect(const ConnectionString& given);

  /// Connects, unless the keys so far name no host.
  bool browse(const ConnectionString& more);
  void disconnect();

  /// Throws 08003.
  std::shared_ptr<Session> session();
  TypeStyle typeStyle();
  const ConnectionString& givenKeys() const { return givenKeys_; }

  /// The connection owns its statements, and the descriptors that the application allocates.
  Handle* adopt(std::shared_ptr<Handle> child);
  std::shared_ptr<Handle> find(SQLHANDLE child);
  void release(Handle& child);

  void noteWrite() { hasUncommittedWrite_ = !autocommit_; }
  void endTransaction(SQLSMALLINT completion);

  Attribute attribute(SQLINTEGER id);
  void setAttribute(SQLINTEGER id, SQLPOINTER value);
  void useSchema(const std::string& name);

  /// SQLGetInfo, in `info.cpp`.
  Attribute info(SQLUSMALLINT id);

  /// The defaults of new statements.
  SQLLEN metadataId = SQL_FALSE;
  SQLLEN queryTimeout = 0;

 private:
  void open(Options options);

  bool odbc2_;
  ConnectionString givenKeys_;
  std::shared_ptr<Session> session_;
  std::vector<std::shared_ptr<Handle>> children_;
  std::optional<SQLINTEGER> loginTimeout_;
  std::optional<SQLINTEGER> connectionTimeout_;
  std::string openingSchema_;
  SQLINTEGER accessMode_ = SQL_MODE_READ_WRITE;
  std::atomic<bool> autocommit_ = true;
  std::atomic<bool> hasUncommittedWrite_ = false;
};

}  // namespace skep
