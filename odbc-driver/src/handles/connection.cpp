#include "handles/connection.h"

#include "base/text.h"
#include "config/data_source.h"

namespace skep {
namespace {

ConnectionString withDataSource(ConnectionString keys) {
  if (const auto name = keys.find("DSN")) {
    keys.addAll(readDataSource(*name));
  }
  return keys;
}

}  // namespace

void Connection::connect(const ConnectionString& given) {
  if (session_ != nullptr) {
    throw Error("08002", "The connection is already open");
  }
  Options options = Options::of(withDataSource(given));
  // What follows a secret may be the rest of it, if the application forgot the braces.
  bool afterSecret = false;
  for (const auto& [key, value] : given.entries()) {
    if (std::count(options.unknownKeys.begin(), options.unknownKeys.end(), key) > 0) {
      warn("01S00", "The driver ignores an unknown key" + (afterSecret ? "" : ": " + key));
    }
    afterSecret |= Options::isSecret(key);
  }
  options.schema = openingSchema_.empty() ? options.schema : openingSchema_;
  open(std::move(options));
  givenKeys_ = given;
}

void Connection::open(Options options) {
  options.loginTimeout = loginTimeout_ ? *loginTimeout_ : options.loginTimeout;
  options.socketTimeout = connectionTimeout_ ? *connectionTimeout_ : options.socketTimeout;
  session_ = std::make_shared<Session>(options);
  hasUncommittedWrite_ = false;
}

bool Connection::browse(const ConnectionString& more) {
  givenKeys_.addAll(more.entries());
  if (!Options::namesHost(withDataSource(givenKeys_))) {
    return false;
  }
  connect(std::exchange(givenKeys_, {}));
  return true;
}

void Connection::disconnect() {
  children_.clear();
  session_.reset();
  givenKeys_ = {};
}

std::shared_ptr<Session> Connection::session() {
  const std::lock_guard lock(*mutex());
  if (session_ == nullptr) {
    throw Error("08003", "The connection is not open");
  }
  return session_;
}

TypeStyle Connection::typeStyle() {
  const std::shared_ptr<Session> open = session();
  const Options& options = open->options();
  return {options.wideTypes, odbc2_, static_cast<SQLLEN>(options.stringLength),
          options.sizesInBytes};
}

Handle* Connection::adopt(std::shared_ptr<Handle> child) {
  session();
  return children_.emplace_back(std::move(child)).get();
}

std::shared_ptr<Handle> Connection::find(SQLHANDLE child) {
  const std::lock_guard lock(*mutex());
  const auto found = std::find_if(children_.begin(), children_.end(),
                                  [&](const auto& each) { return each.get() == child; });
  return found == children_.end() ? nullptr : *found;
}

void Connection::release(Handle& child) {
  // This reference outlives the lock, since closing a cursor waits for the server.
  const std::shared_ptr<Handle> last = find(&child);
  const std::lock_guard lock(*mutex());
  std::erase(children_, last);
}

void Connection::endTransaction(SQLSMALLINT completion) {
  if (hasUncommittedWrite_.exchange(false) && completion == SQL_ROLLBACK) {
    throw Error("HYC00",
                "Nothing was rolled back: the server has no transactions, and commits each "
                "statement as it runs");
  }
}

Attribute Connection::attribute(SQLINTEGER id) {
  switch (id) {
    case SQL_ATTR_AUTOCOMMIT: return SQLINTEGER{autocommit_};
    case SQL_ATTR_ACCESS_MODE: return accessMode_;
    case SQL_ATTR_LOGIN_TIMEOUT: return loginTimeout_.value_or(0);
    case SQL_ATTR_CONNECTION_TIMEOUT: return connectionTimeout_.value_or(0);
    case SQL_ATTR_CONNECTION_DEAD:
      return SQLINTEGER{session_ == nullptr || session_->channel().isBroken()};
    case SQL_ATTR_CURRENT_CATALOG:
      return session_ == nullptr ? openingSchema_
                                 : session_->queryText("SELECT current_database()");
    case SQL_ATTR_METADATA_ID: return static_cast<SQLINTEGER>(metadataId);
    case SQL_ATTR_ASYNC_ENABLE: return Length{SQL_ASYNC_ENABLE_OFF};
    case SQL_ATTR_AUTO_IPD:
    case SQL_ATTR_TXN_ISOLATION:
    case SQL_ATTR_PACKET_SIZE: return SQLINTEGER{0};
    case SQL_ATTR_QUIET_MODE: return Pointer{nullptr};
    default: throw unknownAttribute(id);
  }
}

void Connection::setAttribute(SQLINTEGER id, SQLPOINTER value) {
  const auto number = static_cast<SQLINTEGER>(asNumber(value));
  switch (id) {
    case SQL_ATTR_AUTOCOMMIT:
      // Common libraries turn it off unasked, and would not connect if that failed.
      autocommit_ = number != SQL_AUTOCOMMIT_OFF;
      hasUncommittedWrite_ = hasUncommittedWrite_ && !autocommit_;
      break;
    case SQL_ATTR_ACCESS_MODE: accessMode_ = number; break;
    case SQL_ATTR_LOGIN_TIMEOUT: loginTimeout_ = number; break;
    case SQL_ATTR_CONNECTION_TIMEOUT:
      connectionTimeout_ = number;
      if (session_ != nullptr) {
        session_->channel().setTimeout(number);
      }
      break;
    case SQL_ATTR_METADATA_ID: metadataId = number; break;
    case SQL_ATTR_QUERY_TIMEOUT: queryTimeout = number; break;
    case SQL_ATTR_RESET_CONNECTION:
      // Only a new session is rid of the last user's settings, database and temporary tables.
      open(session()->options());
      autocommit_ = true;
      accessMode_ = SQL_MODE_READ_WRITE;
      metadataId = queryTimeout = 0;
      break;
    case SQL_ATTR_QUIET_MODE: break;
    case SQL_ATTR_TXN_ISOLATION:
    case SQL_ATTR_PACKET_SIZE: warn("01S02", "The attribute has no effect"); break;
    case SQL_ATTR_ASYNC_ENABLE:
      if (number != SQL_ASYNC_ENABLE_OFF) {
        throw notSupported("asynchronous calls");
      }
      break;
    default: throw unknownAttribute(id);
  }
}

void Connection::useSchema(const std::string& name) {
  if (contains(name, "${")) {
    throw Error("3D000", "A database's name cannot hold a variable");
  }
  if (session_ == nullptr) {
    openingSchema_ = name;
  } else if (!name.empty()) {
    Cancellation never;
    session_->execute("USE `" + replaceAll(name, "`", "``") + "`", {never});
  }
}

}  // namespace skep
