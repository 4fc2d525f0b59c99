// Reads any bytes as the fields of each kind of reply, and converts the values that it finds.
#include <array>

#include "convert/to_c.h"
#include "hive/replies.h"

using namespace skep;

namespace {

Buffer parse(Reply&& reply, std::string_view fields) {
  Buffer bytes;
  bytes.append({"\x80\1\0\2\0\0\0\0\0\0\0\0\x0c\0\0\x0c\0\1\0", 19});
  bytes.append(fields);
  Reader in(bytes, [] { throw malformedReply("it ends too soon"); });
  try {
    reply.read(in, "", 0);
  } catch (const Error&) {
    // What was read before the fault is still tried.
  }
  return bytes;
}

void convertAll(HiveType type, const Cell& cell) {
  for (const int cType : {SQL_C_WCHAR, SQL_C_SLONG, SQL_C_NUMERIC, SQL_C_TYPE_TIMESTAMP,
                          SQL_C_INTERVAL_DAY_TO_SECOND, SQL_C_GUID}) {
    std::array<char, 32> buffer{};
    Target target{cType, buffer.data(), buffer.size(), 9, 2, 9};
    try {
      chooseConverter(type, cType)(cell, target);
    } catch (const Error&) {
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view input(data, size);
  parse(SessionReply(), input);
  parse(OperationReply(), input);
  parse(StatusReply(), input);
  parse(SchemaReply(), input);
  convertAll(HiveType::String, {0, 0, input});
  FetchReply reply;
  Buffer bytes = parse(std::move(reply), input);
  const auto layout = reply.layout.value_or(std::vector<ColumnLayout>());
  try {
    const Batch batch(std::move(bytes), layout,
                      std::vector<Column>(layout.size(), {"", HiveType::Void}));
    for (size_t row = 0; row < batch.rows(); ++row) {
      batch.textRow(row);
    }
  } catch (const Error&) {
  }
  return 0;
}
