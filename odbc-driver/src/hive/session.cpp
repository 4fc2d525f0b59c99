#include "hive/session.h"

#include "base/text.h"
#include "hive/prefetcher.h"

namespace skep {
namespace {

constexpr int32_t kProtocolV6 = 5;
constexpr int32_t kProtocolV10 = 9;
constexpr const char* kStatementMode = "skep.statement.mode";

KeyValues openingSettings(const Options& options) {
  ConnectionString settings;
  for (const auto& [key, value] : options.serverSettings) {
    const bool hasNamespace = key.starts_with("hivevar:") || key.starts_with("hiveconf:");
    settings.add((hasNamespace ? "set:" : "set:hiveconf:") + key, value);
  }
  // Applications expect a column to be called `id`, as the catalogue calls it, and not `t.id`.
  settings.add("set:hiveconf:hive.resultset.use.unique.column.names", "false");
  settings.add("use:database", options.schema);
  if (!options.proxyUser.empty()) {
    settings.add("hive.server2.proxy.user", options.proxyUser);
  }
  return settings.entries();
}

/// A server or a gateway may quote the credentials that it refuses.
std::string withoutSecrets(std::string message, const Options& options) {
  // Masking a shorter text wherever it occurs would garble the message, and so give it away.
  constexpr size_t kShortestMasked = 4;
  for (const std::string& secret :
       {toBase64(options.user + ":" + options.password), options.password, options.token}) {
    if (secret.size() >= kShortestMasked && secret != options.user) {
      message = replaceAll(message, secret, "***");
    }
  }
  return message;
}

Error connectFailure(const Error& cause, const Options& options) {
  const bool keepsState = cause.sqlState() == "28000" || cause.sqlState() == "HYT00";
  std::string reason = withoutSecrets(cause.what(), options);
  // Skep words its advice for JDBC, and Hive hangs up without any.
  if (contains(reason, "server uses") || reason.ends_with("closed the connection") ||
      reason.ends_with("reset by peer")) {
    reason += ". Check the keys ThriftTransport, AuthMech and SSL";
  }
  return {keepsState ? cause.sqlState() : "08001",
          "Could not connect to " + options.address() + ": " + reason, cause.nativeCode()};
}

}  // namespace

Session::Session(const Options& options) {
  const Deadline deadline(options.loginTimeout, "HYT00",
                          "The login timed out. Check Port, ThriftTransport and SSL");
  try {
    channel_ = std::make_shared<Channel>(options, deadline);
    open(deadline);
  } catch (const Error& error) {
    throw connectFailure(error, options);
  }
  channel_->setTimeout(options.socketTimeout);
}

Session::~Session() {
  try {
    channel_->callUrgently(request("CloseSession"));
  } catch (const std::bad_alloc&) {
    // The server closes the session when its connection drops, or when it expires.
  }
}

void Session::open(const Deadline& deadline) {
  Request call("OpenSession");
  call.i32(1, kProtocolV10).map(4, openingSettings(options()));
  if (options().login == Login::Password) {
    // A server that checks no login takes the name from here.
    call.string(2, options().user);
  }
  SessionReply reply;
  channel_->call(call, reply, deadline);
  if (reply.handle.empty()) {
    throw malformedReply("it has no session handle");
  }
  if (reply.protocolVersion < kProtocolV6) {
    throw notSupported("servers older than Hive 0.13");
  }
  handle_ = std::move(reply.handle);
  for (const auto& [key, value] : reply.settings) {
    isSkep_ |= key == kStatementMode && contains(value, "describe");
    sortsNullsHigh_ |= key == "hive.default.nulls.last" && value == "true";
  }
}

std::shared_ptr<Operation> Session::execute(std::string_view sql, const Limits& limits) {
  return run(statement(sql, "async", limits), limits);
}

std::vector<Column> Session::describe(std::string_view sql, const Limits& limits) {
  return run(statement(sql, "describe", limits), limits)->columns();
}

std::unique_ptr<RowSource> Session::rowsOf(std::shared_ptr<Operation> operation,
                                           uint64_t maxRows) const {
  return std::make_unique<Prefetcher>(std::move(operation),
                                      Prefetcher::Policy{options().rowsPerFetch, maxRows, isSkep_});
}

std::vector<TextRow> Session::list(const Request& request, size_t width, const Limits& limits) {
  const std::unique_ptr<RowSource> rows = rowsOf(run(request, limits), 0);
  if (rows->columns().size() < width) {
    throw malformedReply("the result of " + request.method() + " has too few columns");
  }
  return rows->readAll(limits);
}

std::string Session::queryText(std::string_view sql) {
  Cancellation never;
  const Limits limits{never};
  const std::vector<TextRow> rows = list(statement(sql, "async", limits), 1, limits);
  return rows.empty() ? "" : rows[0][0].value_or("");
}

std::string Session::info(ServerInfo type) {
  InfoReply reply;
  channel_->call(request("GetInfo").i32(2, static_cast<int32_t>(type)), reply);
  return reply.text;
}

Request Session::statement(std::string_view sql, const char* mode, const Limits& limits) const {
  Request call = request("ExecuteStatement");
  call.string(2, sql);
  if (isSkep_) {
    call.map(3, {{kStatementMode, mode}});
  }
  call.boolean(4, true);
  call.i64(5, static_cast<int64_t>(std::min<uint64_t>(limits.timeoutSeconds, INT_MAX)));
  return call;
}

std::shared_ptr<Operation> Session::run(const Request& request, const Limits& limits) {
  limits.cancellation.throwIfRequested();
  const Deadline deadline = Deadline::ofQuery(limits.timeoutSeconds);
  auto operation = std::make_shared<Operation>(channel_, request, deadline);
  limits.cancellation.watch(operation);
  operation->await(deadline);
  return operation;
}

}  // namespace skep
