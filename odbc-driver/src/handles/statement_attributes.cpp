// SQLGetStmtAttr and SQLSetStmtAttr.
#include "handles/statement.h"

namespace skep {
namespace {

enum class Which { Ard, Apd, Ird, Ipd };

/// Many attributes are other names for a header field of a descriptor.
std::optional<std::pair<Which, SQLSMALLINT>> headerFieldOf(SQLINTEGER id) {
  switch (id) {
    case SQL_ATTR_ROW_ARRAY_SIZE: return {{Which::Ard, SQL_DESC_ARRAY_SIZE}};
    case SQL_ATTR_ROW_BIND_TYPE: return {{Which::Ard, SQL_DESC_BIND_TYPE}};
    case SQL_ATTR_ROW_BIND_OFFSET_PTR: return {{Which::Ard, SQL_DESC_BIND_OFFSET_PTR}};
    case SQL_ATTR_ROW_OPERATION_PTR: return {{Which::Ard, SQL_DESC_ARRAY_STATUS_PTR}};
    case SQL_ATTR_ROW_STATUS_PTR: return {{Which::Ird, SQL_DESC_ARRAY_STATUS_PTR}};
    case SQL_ATTR_ROWS_FETCHED_PTR: return {{Which::Ird, SQL_DESC_ROWS_PROCESSED_PTR}};
    case SQL_ATTR_PARAMSET_SIZE: return {{Which::Apd, SQL_DESC_ARRAY_SIZE}};
    case SQL_ATTR_PARAM_BIND_TYPE: return {{Which::Apd, SQL_DESC_BIND_TYPE}};
    case SQL_ATTR_PARAM_BIND_OFFSET_PTR: return {{Which::Apd, SQL_DESC_BIND_OFFSET_PTR}};
    case SQL_ATTR_PARAM_OPERATION_PTR: return {{Which::Apd, SQL_DESC_ARRAY_STATUS_PTR}};
    case SQL_ATTR_PARAM_STATUS_PTR: return {{Which::Ipd, SQL_DESC_ARRAY_STATUS_PTR}};
    case SQL_ATTR_PARAMS_PROCESSED_PTR: return {{Which::Ipd, SQL_DESC_ROWS_PROCESSED_PTR}};
    default: return std::nullopt;
  }
}

template <class Action>
auto withDescriptor(Statement& statement, Which which, Action action) {
  if (which == Which::Ird || which == Which::Ipd) {
    return action(which == Which::Ird ? statement.ird : statement.ipd);
  }
  return action(*(which == Which::Ard ? statement.ard() : statement.apd()));
}

/// The attributes that have one possible value, since cursors are forward-only and read-only.
SQLLEN onlyValueOf(SQLINTEGER id) {
  switch (id) {
    case SQL_ATTR_CONCURRENCY: return SQL_CONCUR_READ_ONLY;
    case SQL_ATTR_CURSOR_SENSITIVITY: return SQL_INSENSITIVE;
    case SQL_ATTR_RETRIEVE_DATA: return SQL_RD_ON;
    case SQL_ATTR_CURSOR_TYPE:
    case SQL_ATTR_CURSOR_SCROLLABLE:
    case SQL_ATTR_ASYNC_ENABLE:
    case SQL_ATTR_ENABLE_AUTO_IPD:
    case SQL_ATTR_USE_BOOKMARKS:
    case SQL_ATTR_FETCH_BOOKMARK_PTR:
    case SQL_ATTR_KEYSET_SIZE:
    case SQL_ATTR_MAX_LENGTH:
    case SQL_ATTR_SIMULATE_CURSOR: return 0;
    default: throw unknownAttribute(id);
  }
}

Pointer handleOf(Handle& descriptor) { return {&descriptor}; }

}  // namespace

Attribute Statement::attribute(SQLINTEGER id) {
  if (const auto header = headerFieldOf(id)) {
    const Attribute value = withDescriptor(
        *this, header->first, [&](Descriptor& d) { return d.field(0, header->second); });
    const auto* narrow = std::get_if<SQLINTEGER>(&value);
    return narrow == nullptr ? value : Length{*narrow};
  }
  switch (id) {
    case SQL_ATTR_APP_ROW_DESC: return handleOf(*ard());
    case SQL_ATTR_APP_PARAM_DESC: return handleOf(*apd());
    case SQL_ATTR_IMP_ROW_DESC: return handleOf(ird);
    case SQL_ATTR_IMP_PARAM_DESC: return handleOf(ipd);
    case SQL_ATTR_QUERY_TIMEOUT: return Length{queryTimeout_};
    case SQL_ATTR_METADATA_ID: return Length{metadataId_};
    case SQL_ATTR_MAX_ROWS: return Length{maxRows_};
    case SQL_ROWSET_SIZE: return Length{rowsetSize_};
    case SQL_ATTR_NOSCAN: return Length{noScan_};
    case SQL_ATTR_ROW_NUMBER:
      return Length{cursor_ ? static_cast<SQLLEN>(cursor_->rowNumber()) : 0};
    default: return Length{onlyValueOf(id)};
  }
}

void Statement::setAttribute(SQLINTEGER id, SQLPOINTER value) {
  if (const auto header = headerFieldOf(id)) {
    withDescriptor(*this, header->first,
                   [&](Descriptor& d) { d.setField(0, header->second, value); });
    return;
  }
  const SQLLEN number = asNumber(value);
  switch (id) {
    case SQL_ATTR_APP_ROW_DESC: choose(ard_, value); break;
    case SQL_ATTR_APP_PARAM_DESC: choose(apd_, value); break;
    case SQL_ATTR_IMP_ROW_DESC:
    case SQL_ATTR_IMP_PARAM_DESC:
      throw Error("HY017", "An implementation descriptor cannot be replaced");
    case SQL_ATTR_QUERY_TIMEOUT: queryTimeout_ = number; break;
    case SQL_ATTR_METADATA_ID: metadataId_ = number; break;
    case SQL_ATTR_MAX_ROWS: maxRows_ = number; break;
    case SQL_ROWSET_SIZE: rowsetSize_ = std::max<SQLLEN>(number, 1); break;
    case SQL_ATTR_NOSCAN: noScan_ = number; break;
    default:
      if (number == onlyValueOf(id)) {
        break;
      }
      if (id == SQL_ATTR_USE_BOOKMARKS || id == SQL_ATTR_ASYNC_ENABLE ||
          id == SQL_ATTR_CURSOR_SCROLLABLE) {
        throw notSupported("bookmarks, scrolling or asynchronous calls");
      }
      warn("01S02",
           "The attribute keeps its value, which is the only one that the driver supports");
  }
}

void Statement::choose(DescriptorSlot& slot, SQLPOINTER descriptor) {
  const auto allocated = std::dynamic_pointer_cast<Descriptor>(connection.find(descriptor));
  if (allocated == nullptr && descriptor != nullptr &&
      descriptor != handleOf(*slot.implicit).address) {
    throw Error("HY017", "The descriptor was not allocated on this connection");
  }
  slot.chosen = allocated;
}

}  // namespace skep
