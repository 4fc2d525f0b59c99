#include "handles/statement.h"

namespace skep {

Statement::Statement(Connection& owner)
    : Handle(kKind),
      connection(owner),
      cursorName("SQL_CUR" + std::to_string(asNumber(this) & INT32_MAX)),
      ard_{std::make_shared<Descriptor>(Descriptor::Role::Application, mutex()), {}},
      apd_{std::make_shared<Descriptor>(Descriptor::Role::Application, mutex()), {}},
      style_(owner.typeStyle()),
      queryTimeout_(owner.queryTimeout),
      metadataId_(owner.metadataId) {
  ird.describe = [this] { describeColumns(); };
}

void Statement::prepare(std::string sql) {
  requireNoCursor();
  text_.emplace(std::move(sql));
  columnsKnown_ = false;
  describedParameters_.clear();
}

const StatementText& Statement::text() const {
  if (!text_) {
    throw Error("HY010", "No statement has been prepared");
  }
  return *text_;
}

void Statement::describeColumns() {
  if (columnsKnown_ || !text_) {
    return;
  }
  StatementText::Literals nulls(text_->markerCount(), "NULL");
  for (size_t i = 0; i < std::min(nulls.size(), ipd.records.size()); ++i) {
    nulls[i] = nullLiteral(modernType(ipd.records[i].conciseType));
  }
  setColumns(columnsOf(*text_, nulls));
}

std::vector<Column> Statement::columnsOf(const StatementText& query,
                                         const StatementText::Literals& nulls) {
  using Kind = StatementText::Kind;
  if (query.kind() == Kind::Write) {
    return {};
  }
  beginWork();
  const std::shared_ptr<Session> session = connection.session();
  if (session->isSkep()) {
    return session->describe(query.probe(nulls), limits());
  }
  // Other servers describe only what they run, so they get only what has no effect and no cost.
  if (query.kind() == Kind::Session) {
    return {};
  }
  return session
      ->execute(query.kind() == Kind::Query ? query.emptyProbe(nulls) : query.probe(nulls),
                limits())
      ->columns();
}

void Statement::setColumns(const std::vector<Column>& columns) {
  ird.records.clear();
  for (const Column& column : columns) {
    ird.records.push_back(Record::describing(column, style_));
  }
  columnsKnown_ = true;
}

const Record& Statement::describeParameter(SQLUSMALLINT number) {
  const size_t count = text().markerCount();
  if (number < 1 || number > count) {
    throw badIndex(number);
  }
  if (describedParameters_.empty()) {
    std::vector<Column> targets;
    try {
      if (const auto& query = text().targetQuery()) {
        targets = columnsOf(StatementText(*query), {});
      }
    } catch (const Error& error) {
      // A user may be allowed to write a table and not to read it.
      if (!error.sqlState().starts_with("42")) {
        throw;
      }
    }
    Record unknown;
    unknown.setConciseType(kUnknownParameterType);
    describedParameters_.assign(count, unknown);
    for (size_t i = 0; targets.size() == count && i < count; ++i) {
      // Text and binary values stay unsized, or applications would cut them or allocate that much.
      const Record target = Record::describing(targets[i], style_);
      if (!isCharacterType(target.conciseType) && !isBinaryType(target.conciseType)) {
        describedParameters_[i] = target;
      }
    }
  }
  return describedParameters_[number - 1];
}

SQLRETURN Statement::execute() {
  requireNoCursor();
  beginWork();
  const LockedDescriptor bindings = apd();
  assign(ipd.processed, 0);
  if (ipd.statuses != nullptr) {
    std::fill_n(ipd.statuses, bindings->arraySize, SQL_PARAM_UNUSED);
  }
  ParameterSets parameters(text().markerCount(), *bindings, ipd);
  if (parameters.needsData()) {
    awaitingData_ = std::move(parameters);
    return SQL_NEED_DATA;
  }
  return run(parameters);
}

SQLRETURN Statement::paramData(SQLPOINTER* token) {
  // An error ends the execution, so the values are put back only if more are needed.
  std::optional<ParameterSets> parameters = std::exchange(awaitingData_, std::nullopt);
  if (!parameters) {
    throw Error("HY010", "The statement needs no data");
  }
  if (!parameters->nextDeferred(token)) {
    return run(*parameters);
  }
  awaitingData_ = std::move(parameters);
  return SQL_NEED_DATA;
}

void Statement::putData(SQLPOINTER data, SQLLEN length) {
  std::optional<ParameterSets> parameters = std::exchange(awaitingData_, std::nullopt);
  if (!parameters) {
    throw Error("HY010", "The statement needs no data");
  }
  parameters->put(data, length);
  awaitingData_ = std::move(parameters);
}

SQLRETURN Statement::run(const ParameterSets& parameters) {
  const std::shared_ptr<Session> session = connection.session();
  rowCount_ = -1;
  bool anySucceeded = false;
  for (const ParameterSets::Run& each : parameters.runs(text())) {
    const auto mark = [&](SQLUSMALLINT status) {
      assign(ipd.processed, each.rows.back() + 1);
      for (const size_t row : each.rows) {
        assign(ipd.statuses == nullptr ? nullptr : ipd.statuses + row, status);
      }
    };
    try {
      const std::shared_ptr<Operation> operation = session->execute(each.sql, limits());
      if (text().kind() == StatementText::Kind::Write) {
        connection.noteWrite();
      }
      if (!operation->columns().empty()) {
        laterResults_.push_back(session->rowsOf(operation, maxRows_));
      } else if (operation->modifiedRows() >= 0) {
        rowCount_ = std::max<SQLLEN>(rowCount_, 0) + static_cast<SQLLEN>(operation->modifiedRows());
      }
    } catch (const Error& error) {
      mark(SQL_PARAM_ERROR);
      // An application with no array of statuses would take a warning for complete success.
      if (!anySucceeded || ipd.statuses == nullptr) {
        laterResults_.clear();
        throw;
      }
      report({error, static_cast<SQLLEN>(each.rows.front() + 1)});
      break;
    }
    mark(SQL_PARAM_SUCCESS);
    anySucceeded = true;
  }
  setColumns({});
  moreResults();
  return SQL_SUCCESS;
}

void Statement::openCatalog(const std::function<Catalog::Result(Catalog&)>& list) {
  requireNoCursor();
  beginWork();
  text_.reset();
  rowCount_ = -1;
  const std::shared_ptr<Session> session = connection.session();
  Catalog catalog(
      *session, limits(), style_,
      metadataId_ == SQL_TRUE ? Catalog::Arguments::Identifiers : Catalog::Arguments::Patterns);
  open(list(catalog));
}

void Statement::open(std::unique_ptr<RowSource> rows) {
  setColumns(rows->columns());
  cursor_.emplace(std::move(rows), *this, ird);
}

void Statement::beginWork() {
  cancellation_.reset();
  wasCancelled_ = false;
  worker_ = std::this_thread::get_id();
}

void Statement::cancel() {
  wasCancelled_ = true;
  if (const std::unique_lock idle(*mutex(), std::try_to_lock); idle) {
    diagnostics.clear();
    awaitingData_.reset();
    // Cancelling an idle statement has no effect. But a cancel from another thread that falls
    // between two fetches is meant for the loop that makes them.
    if (!cursor_ || worker_ == std::this_thread::get_id()) {
      return;
    }
  }
  cancellation_.request();
}

Cursor& Statement::cursor() {
  if (!cursor_) {
    throw Error("24000", "The statement has no result set");
  }
  return *cursor_;
}

void Statement::requireNoCursor() {
  // unixODBC takes a cursor for closed after any cancel, and so does not let it be closed again.
  if (wasCancelled_) {
    closeCursor();
  }
  if (cursor_) {
    throw Error("24000", "The statement's cursor is still open");
  }
}

SQLRETURN Statement::fetch() {
  const LockedDescriptor bindings = ard();
  return cursor().fetch(*bindings, bindings->arraySize, ird.processed, ird.statuses, limits());
}

SQLRETURN Statement::extendedFetch(SQLULEN* fetched, SQLUSMALLINT* statuses) {
  return cursor().fetch(*ard(), rowsetSize_, fetched, statuses, limits());
}

SQLRETURN Statement::moreResults() {
  cursor_.reset();
  if (laterResults_.empty()) {
    return SQL_NO_DATA;
  }
  open(std::move(laterResults_.front()));
  laterResults_.pop_front();
  return SQL_SUCCESS;
}

void Statement::closeCursor() {
  cursor_.reset();
  laterResults_.clear();
}

}  // namespace skep
