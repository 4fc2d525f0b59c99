#pragma once

#include <deque>
#include <thread>

#include "catalog/catalog.h"
#include "handles/connection.h"
#include "handles/cursor.h"
#include "handles/parameter_sets.h"

namespace skep {

/// An application descriptor, kept alive and locked while a statement uses it.
class LockedDescriptor {
 public:
  explicit LockedDescriptor(std::shared_ptr<Descriptor> descriptor)
      : descriptor_(std::move(descriptor)), lock_(*descriptor_->mutex()) {}
  Descriptor* operator->() const { return descriptor_.get(); }
  Descriptor& operator*() const { return *descriptor_; }

 private:
  std::shared_ptr<Descriptor> descriptor_;
  std::unique_lock<Handle::Mutex> lock_;
};

/// The driver manager refuses calls that are out of sequence. The checks here only keep a program
/// that bypasses it safe.
class Statement final : public Handle {
 public:
  static constexpr SQLSMALLINT kKind = SQL_HANDLE_STMT;

  explicit Statement(Connection& connection);

  void prepare(std::string sql);
  const StatementText& text() const;
  const Record& describeParameter(SQLUSMALLINT number);

  SQLRETURN execute();
  SQLRETURN paramData(SQLPOINTER* token);
  void putData(SQLPOINTER data, SQLLEN length);
  void openCatalog(const std::function<Catalog::Result(Catalog&)>& list);

  /// The one method that may be called without the mutex.
  void cancel();

  /// Throws 24000 if there is none.
  Cursor& cursor();
  SQLRETURN fetch();
  SQLRETURN extendedFetch(SQLULEN* fetched, SQLUSMALLINT* statuses);
  SQLRETURN moreResults();
  void closeCursor();
  SQLLEN rowCount() const { return rowCount_; }

  LockedDescriptor ard() const { return ard_.current(); }
  LockedDescriptor apd() const { return apd_.current(); }

  // These two are in `statement_attributes.cpp`.
  Attribute attribute(SQLINTEGER id);
  void setAttribute(SQLINTEGER id, SQLPOINTER value);

  Connection& connection;
  Descriptor ird{Descriptor::Role::Rows, mutex()};
  Descriptor ipd{Descriptor::Role::Parameters, mutex()};
  std::string cursorName;

 private:
  /// When the application frees a descriptor of its own, the statement's applies again.
  struct DescriptorSlot {
    LockedDescriptor current() const {
      const auto alive = chosen.lock();
      return LockedDescriptor(alive != nullptr ? alive : implicit);
    }

    std::shared_ptr<Descriptor> implicit;
    std::weak_ptr<Descriptor> chosen;
  };

  Limits limits() { return {cancellation_, static_cast<uint64_t>(queryTimeout_)}; }
  void beginWork();
  void requireNoCursor();
  void describeColumns();
  std::vector<Column> columnsOf(const StatementText& query, const StatementText::Literals& nulls);
  void setColumns(const std::vector<Column>& columns);
  SQLRETURN run(const ParameterSets& parameters);
  void open(std::unique_ptr<RowSource> rows);
  void choose(DescriptorSlot& slot, SQLPOINTER descriptor);

  DescriptorSlot ard_;
  DescriptorSlot apd_;
  TypeStyle style_;
  SQLLEN queryTimeout_;
  SQLLEN metadataId_;
  SQLLEN maxRows_ = 0;
  SQLLEN rowsetSize_ = 1;
  SQLLEN noScan_ = SQL_NOSCAN_OFF;

  std::optional<StatementText> text_;
  bool columnsKnown_ = false;
  std::vector<Record> describedParameters_;
  std::optional<ParameterSets> awaitingData_;

  Cancellation cancellation_;
  std::atomic<bool> wasCancelled_ = false;
  std::atomic<std::thread::id> worker_;
  std::optional<Cursor> cursor_;
  std::deque<std::unique_ptr<RowSource>> laterResults_;
  SQLLEN rowCount_ = -1;
};

}  // namespace skep
