// Reads any bytes as a reply, and converts the values that it finds. The corpus holds replies that
// Skep and Hive 4.1 have sent.
#include <array>

#include "convert/to_c.h"
#include "hive/replies.h"
#include "net/link.h"

using namespace skep;

namespace {

constexpr size_t kConvertedRows = 3;

/// The reply is taken to answer the call that its header names.
void parse(const Buffer& bytes, Reply& reply) {
  const auto refuse = [] { throw cutReply(); };
  Reader header(bytes, refuse);
  header.number<uint32_t>();
  const std::string method = header.string();
  const auto sequence = header.number<int32_t>();
  Reader in(bytes, refuse);
  reply.read(in, method, sequence);
  if (reply.failure) {
    reply.failure->toError();
  }
}

template <class Action>
void ignoringErrors(Action action) {
  try {
    action();
  } catch (const Error&) {  // Any other exception ends the fuzzer.
  }
}

/// Each run tries one of the types that the wire can carry, so that it stays quick.
Column columnFor(WireType wire, size_t choice) {
  using enum HiveType;
  constexpr std::array kTextual = {
      String,          Decimal,           Binary, Date, Void, Timestamp, IntervalYearMonth,
      IntervalDayTime, TimestampLocalZone};
  return {"", wire == WireType::String   ? kTextual[choice % kTextual.size()]
              : wire == WireType::Double ? (choice % 2 == 0 ? Double : Float)
                                         : Bigint};
}

void convert(HiveType type, const Cell& cell) {
  for (const int cType : {SQL_C_CHAR, SQL_C_WCHAR, SQL_C_BINARY, SQL_C_SLONG, SQL_C_FLOAT,
                          SQL_C_NUMERIC, SQL_C_TYPE_TIMESTAMP, SQL_C_INTERVAL_DAY_TO_SECOND,
                          SQL_C_INTERVAL_YEAR_TO_MONTH, SQL_C_GUID}) {
    std::array<char, sizeof(SQL_INTERVAL_STRUCT)> buffer{};
    Target target{cType, buffer.data(), buffer.size(), 9, 2, 9};
    ignoringErrors([&] { chooseConverter(type, cType)(cell, target); });
  }
}

void readRows(Buffer bytes) {
  FetchReply reply;
  parse(bytes, reply);
  const auto layout = reply.layout.value_or(std::vector<ColumnLayout>());
  std::vector<Column> columns;
  for (const ColumnLayout& each : layout) {
    columns.push_back(columnFor(each.type, bytes.size() + columns.size()));
  }
  const Batch batch(std::move(bytes), layout, columns);
  for (size_t row = 0; row < batch.rows(); ++row) {
    batch.textRow(row);
    for (size_t column = 0; row < kConvertedRows && column < columns.size(); ++column) {
      convert(columns[column].type, batch.cell(column, row));
    }
  }
}

template <class Kind>
void parseAs(const Buffer& bytes) {
  Kind reply;
  ignoringErrors([&] { parse(bytes, reply); });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  Buffer bytes;
  bytes.append({data, size});
  parseAs<SessionReply>(bytes);
  parseAs<OperationReply>(bytes);
  parseAs<StatusReply>(bytes);
  parseAs<SchemaReply>(bytes);
  parseAs<InfoReply>(bytes);
  ignoringErrors([&] { readRows(std::move(bytes)); });
  return 0;
}
