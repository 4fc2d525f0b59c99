#include "api/entry.h"

#include <algorithm>

namespace skep {
namespace {

void putLength(const TextBuffer& buffer, size_t length) {
  if (buffer.lengthSize == sizeof(SQLSMALLINT)) {
    store(buffer.length, static_cast<SQLSMALLINT>(std::min<size_t>(length, INT16_MAX)));
  } else {
    store(buffer.length, static_cast<SQLINTEGER>(length));
  }
}

}  // namespace

SQLRETURN reportFailure(Handle& handle) noexcept {
  try {
    try {
      throw;
    } catch (const Error& error) {
      handle.report({error});
    } catch (const std::bad_alloc&) {
      handle.report({{"HY001", "Out of memory"}});
    } catch (const std::exception& fault) {
      handle.report({{"HY000", fault.what()}});
    }
  } catch (...) {
    // There is no memory even for the record, so the return code must do.
  }
  return SQL_ERROR;
}

bool TextBuffer::tryPut(std::string_view text) const {
  if (capacity < 0) {
    throw badLength();
  }
  const std::string encoded = unitSize == 1 ? toNarrow(text) : toWide(text);
  putLength(*this, encoded.size() / countedSize);
  return data == nullptr || copyTerminated(encoded, unitSize, data, capacity * countedSize);
}

bool TextBuffer::tryPutValue(const Attribute& value) const {
  return std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, std::string>) {
          return tryPut(held);
        } else {
          store(data, held);
          putLength(*this, sizeof held);
          return true;
        }
      },
      value);
}

void TextBuffer::put(Handle& handle, const Attribute& value) const {
  if (!tryPutValue(value)) {
    handle.warn("01004", "String data, right truncated");
  }
}

}  // namespace skep
