#include "hive/operation.h"

namespace skep {
namespace {

/// How long servers hold a status call by default.
constexpr std::chrono::seconds kLongPoll(5);

/// The server enforces a query's timeout. The link is given up only if it stays silent this much
/// longer.
constexpr std::chrono::seconds kTimeoutGrace(10);

}  // namespace

Operation::Operation(std::shared_ptr<Channel> channel, const Request& request,
                     const Deadline& deadline)
    : channel_(std::move(channel)) {
  OperationReply reply;
  channel_->call(request, reply, deadline.extendedBy(kTimeoutGrace));
  if (reply.handle.empty()) {
    throw malformedReply("it has no operation handle");
  }
  handle_ = std::move(reply.handle);
  hasResultSet_ = reply.hasResultSet;
}

void Operation::await(const Deadline& deadline) {
  const Deadline lastMoment = deadline.extendedBy(kTimeoutGrace);
  // The server holds each poll until the operation ends, so the loop needs no pause.
  while (!finished_) {
    StatusReply status;
    call(request("GetOperationStatus"), status, lastMoment, kLongPoll);
    finished_ = hasFinished(status, deadline);
    hasResultSet_ |= status.hasResultSet;
    modifiedRows_ = std::max<int64_t>(status.modifiedRows, -1);
    if (!finished_ && deadline.hasPassed()) {
      // The next poll tells whether this came in time, or a write had already committed.
      cancel();
    }
  }
  if (hasResultSet_) {
    SchemaReply schema;
    call(request("GetResultSetMetadata"), schema, lastMoment);
    columns_ = std::move(schema.columns);
  }
}

bool Operation::hasFinished(const StatusReply& status, const Deadline& deadline) const {
  switch (status.state) {
    case OperationState::Initialized:
    case OperationState::Pending:
    case OperationState::Running: return false;
    case OperationState::Finished: return true;
    case OperationState::Cancelled:
    case OperationState::Closed: throw deadline.hasPassed() ? deadline.error() : cancelledError();
    case OperationState::TimedOut: throw Deadline::ofQuery(0).error();
    default: throw cancelled_ && !deadline.hasPassed() ? cancelledError() : status.error.toError();
  }
}

Operation::Page Operation::fetch(int64_t rows, const Deadline& deadline) {
  constexpr int32_t kFetchNext = 0;
  FetchReply reply;
  Buffer bytes = call(request("FetchResults").i32(2, kFetchNext).i64(3, rows), reply,
                      deadline.extendedBy(kTimeoutGrace));
  if (!reply.layout) {
    throw malformedReply(
        "it has no columns. Is hive.server2.thrift.resultset.serialize.in.tasks on?");
  }
  return {Batch(std::move(bytes), std::move(*reply.layout), columns_), reply.hasMoreRows};
}

void Operation::cancel() {
  if (cancelled_.exchange(true) || closed_) {
    return;
  }
  // To the server, an operation whose rows are being fetched has ended. Only closing it stops them.
  if (finished_) {
    close();
  } else {
    channel_->callUrgently(request("CancelOperation"));
  }
}

void Operation::close() noexcept {
  if (!closed_.exchange(true)) {
    try {
      channel_->callUrgently(request("CloseOperation"));
    } catch (const std::bad_alloc&) {
      // The server closes the operation with its session.
    }
  }
}

Request Operation::request(const char* method) const {
  return Request(method).structure(1, handle_);
}

Buffer Operation::call(const Request& request, Reply& reply, const Deadline& deadline,
                       std::chrono::seconds hold) {
  try {
    return channel_->call(request, reply, deadline, hold);
  } catch (const Error&) {
    if (cancelled_ && reply.failure) {
      throw cancelledError();
    }
    throw;
  }
}

}  // namespace skep
