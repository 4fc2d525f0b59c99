#include "catalog/catalog.h"

#include "base/text.h"
#include "catalog/shapes.h"

namespace skep {
namespace {

constexpr std::nullopt_t kNull = std::nullopt;

Name numberIf(bool applies, SQLLEN value) { return applies ? Name(std::to_string(value)) : kNull; }
Name numberCell(SQLLEN value) { return numberIf(true, value); }
Name textOrNull(const char* text) { return *text == '\0' ? kNull : Name(text); }
int32_t numberIn(const Name& cell) {
  return static_cast<int32_t>(parseInteger(cell.value_or("")).value_or(0));
}

Catalog::Result shaped(std::string_view shape, std::vector<TextRow> rows,
                       std::initializer_list<size_t> order) {
  constexpr int32_t kTextSize = 4000;
  std::vector<Column> columns;
  for (const std::string_view word : split(shape, ' ')) {
    const HiveType type = contains(word, ":s")   ? HiveType::Smallint
                          : contains(word, ":i") ? HiveType::Int
                                                 : HiveType::Varchar;
    columns.push_back({std::string(word.substr(0, word.find_first_of(":!"))), type, kTextSize, 0,
                       !word.ends_with('!')});
  }
  std::stable_sort(rows.begin(), rows.end(), [&](const TextRow& left, const TextRow& right) {
    for (const size_t i : order) {
      if (left[i] != right[i]) {
        return columns[i].type == HiveType::Varchar ? left[i] < right[i]
                                                    : numberIn(left[i]) < numberIn(right[i]);
      }
    }
    return false;
  });
  return std::make_unique<LocalRows>(std::move(columns), rows);
}

bool isListedType(const Name& types, const Name& type) {
  const std::string list = replaceAll(types.value_or(""), "'", "");
  const std::vector<std::string_view> wanted = split(list, ',');
  return wanted.empty() || std::any_of(wanted.begin(), wanted.end(), [&](std::string_view each) {
           return isAnyOf(trim(each), {"%", type.value_or("")});
         });
}

HiveType hiveTypeNamed(std::string_view declaration) {
  const std::string_view name = declaration.substr(0, declaration.find_first_of("(<"));
  for (int id = 0; id <= static_cast<int>(HiveType::TimestampLocalZone); ++id) {
    if (equalsIgnoringCase(name, SqlType::of({"", static_cast<HiveType>(id)}, {}).name)) {
      return static_cast<HiveType>(id);
    }
  }
  return HiveType::String;
}

bool hasScale(const SqlType& type) {
  return (isNumberType(type.code) && type.code != SQL_REAL && type.code != SQL_DOUBLE) ||
         type.digits > 0;
}

/// Takes a row in JDBC's shape.
TextRow columnRow(const TextRow& row, const TypeStyle& style) {
  const std::string declared = row[5].value_or("");
  const SqlType type =
      SqlType::of({"", hiveTypeNamed(declared), numberIn(row[6]), numberIn(row[8])}, style);
  const bool nullable = row[10] != "0";
  return {kNull,
          row[1],
          row[2],
          row[3],
          numberCell(type.code),
          contains(declared, "<") ? declared : type.name,
          numberCell(type.size),
          numberCell(type.octets),
          numberIf(hasScale(type), type.digits),
          numberIf(isNumberType(type.code), 10),
          numberCell(nullable ? SQL_NULLABLE : SQL_NO_NULLS),
          row[11],
          row[12],
          numberCell(verboseType(type.code)),
          numberIf(isDateTimeType(type.code), subtypeCode(type.code)),
          numberIf(isCharacterType(type.code) || isBinaryType(type.code), type.octets),
          row[16],
          nullable ? "YES" : "NO"};
}

TextRow typeRow(const SqlType& type) {
  const bool isDecimal = type.code == SQL_DECIMAL;
  const bool isNumber = isNumberType(type.code);
  const bool isText = isCharacterType(type.code);
  return {type.name,
          numberCell(type.code),
          numberCell(type.size),
          textOrNull(type.literalPrefix()),
          textOrNull(type.literalSuffix()),
          textOrNull(isDecimal                     ? "precision,scale"
                     : contains(type.name, "CHAR") ? "length"
                                                   : ""),
          numberCell(SQL_NULLABLE),
          numberCell(isText),
          numberCell(isText ? SQL_SEARCHABLE : SQL_PRED_BASIC),
          numberIf(isNumber, SQL_FALSE),
          numberCell(SQL_FALSE),
          numberIf(isNumber, SQL_FALSE),
          type.name,
          numberIf(hasScale(type), type.digits),
          numberIf(hasScale(type), isDecimal ? type.size : type.digits),
          numberCell(verboseType(type.code)),
          numberIf(isDateTimeType(type.code), subtypeCode(type.code)),
          numberIf(isNumber, 10),
          kNull};
}

}  // namespace

bool matchesPattern(std::string_view pattern, std::string_view name) {
  size_t step = 0;
  size_t afterRun = std::string_view::npos;
  size_t runEnd = 0;
  for (size_t at = 0; at < name.size();) {
    const std::string_view rest = pattern.substr(step);
    const size_t escape = rest.size() > 1 && rest[0] == '\\' ? 1 : 0;
    if (rest.starts_with('%')) {
      afterRun = ++step;
      runEnd = at;
    } else if (rest.starts_with('_')) {
      ++step;
      do {  // One character may have several bytes.
        ++at;
      } while (at < name.size() && (name[at] & 0xC0) == 0x80);
    } else if (!rest.empty() && toLower(rest[escape]) == toLower(name[at])) {
      step += escape + 1;
      ++at;
    } else if (afterRun == std::string_view::npos) {
      return false;
    } else {
      step = afterRun;
      at = ++runEnd;
    }
  }
  return pattern.find_first_not_of('%', step) == std::string_view::npos;
}

Catalog::Result Catalog::tables(const Name& catalog, const Name& schema, const Name& table,
                                const Name& types) {
  std::vector<TextRow> rows;
  if (table == "" && schema == SQL_ALL_SCHEMAS && catalog.value_or("").empty()) {
    for (const TextRow& row :
         session_.list(session_.request("GetSchemas").string(3, "%"), 1, limits_)) {
      rows.push_back({kNull, row[0], kNull, kNull, kNull});
    }
  } else if (table == "" && types == SQL_ALL_TABLE_TYPES) {
    for (const TextRow& row : session_.list(session_.request("GetTableTypes"), 1, limits_)) {
      // Hive lists TABLE twice, for managed and for external tables.
      const TextRow type = {kNull, kNull, kNull, row[0], kNull};
      if (std::find(rows.begin(), rows.end(), type) == rows.end()) {
        rows.push_back(type);
      }
    }
  } else if (table != "") {
    const std::string schemas = schemaPattern(schema);
    const std::string names = pattern(table);
    // Servers also take `*`, `.` and `|` for wildcards, so their answer may hold too much.
    for (const TextRow& row : session_.list(
             session_.request("GetTables").string(3, schemas).string(4, names), 5, limits_)) {
      if (matchesPattern(schemas, row[1].value_or("")) &&
          matchesPattern(names, row[2].value_or("")) && isListedType(types, row[3])) {
        rows.push_back({kNull, row[1], row[2], row[3], row[4]});
      }
    }
  }
  return shaped(shapes::kTables, std::move(rows), {3, 1, 2});
}

Catalog::Result Catalog::columns(const Name& schema, const Name& table, const Name& column) {
  const std::string schemas = schemaPattern(schema);
  const std::string tables = pattern(table);
  const std::string names = pattern(column);
  std::vector<TextRow> rows;
  for (const TextRow& row : session_.list(
           session_.request("GetColumns").string(3, schemas).string(4, tables), 17, limits_)) {
    if (matchesPattern(schemas, row[1].value_or("")) &&
        matchesPattern(tables, row[2].value_or("")) && matchesPattern(names, row[3].value_or(""))) {
      rows.push_back(columnRow(row, style_));
    }
  }
  return shaped(shapes::kColumns, std::move(rows), {1, 2, 16});
}

Catalog::Result Catalog::primaryKeys(const Name& schema, const Name& table) {
  if (!table) {
    throw Error("HY009", "The table's name must be given");
  }
  std::vector<TextRow> rows = session_.list(session_.request("GetPrimaryKeys")
                                                .string(3, schemaOrCurrent(schema))
                                                .string(4, exact(*table)),
                                            6, limits_);
  for (TextRow& row : rows) {
    row[0] = kNull;
  }
  return shaped(shapes::kPrimaryKeys, std::move(rows), {1, 2, 4});
}

Catalog::Result Catalog::foreignKeys(const Name& parentSchema, const Name& parent,
                                     const Name& childSchema, const Name& child) {
  const std::string parentName = exact(parent.value_or(""));
  const std::string childName = exact(child.value_or(""));
  if (parentName.empty() && childName.empty()) {
    throw Error("HY009", "The name of one of the two tables must be given");
  }
  Request request = session_.request("GetCrossReference");
  if (!parentName.empty()) {
    request.string(3, schemaOrCurrent(parentSchema)).string(4, parentName);
  }
  if (!childName.empty()) {
    request.string(6, schemaOrCurrent(childSchema)).string(7, childName);
  }
  std::vector<TextRow> rows = session_.list(request, 14, limits_);
  for (TextRow& row : rows) {
    // Hive enforces no key. The zeros that it sends would mean CASCADE.
    row[0] = row[4] = kNull;
    row[9] = row[10] = numberCell(SQL_NO_ACTION);
    row[13] = numberCell(SQL_NOT_DEFERRABLE);
  }
  const size_t side = childName.empty() ? 5 : 1;
  return shaped(shapes::kForeignKeys, std::move(rows), {side, side + 1, 8});
}

Catalog::Result Catalog::typeInfo(SQLSMALLINT wanted) const {
  using enum HiveType;
  std::vector<TextRow> rows;
  for (const HiveType hive : {Boolean, Tinyint, Smallint, Int, Bigint, Float, Double, Decimal,
                              String, Varchar, Char, Binary, Date, Timestamp}) {
    // Applications look up the type for a new column by its code, so each code that fits is listed.
    const SqlType type = SqlType::of({"", hive}, {true, style_.odbc2, style_.stringLength});
    SqlType other = SqlType::of({"", hive}, {false, style_.odbc2, style_.stringLength});
    other.code = hive == Binary ? SQLSMALLINT{SQL_VARBINARY} : other.code;
    if (wanted == SQL_ALL_TYPES || modernType(wanted) == modernType(type.code)) {
      rows.push_back(typeRow(type));
    }
    if (other.code != type.code && (wanted == SQL_ALL_TYPES || wanted == other.code)) {
      rows.push_back(typeRow(other));
    }
  }
  return shaped(shapes::kTypeInfo, std::move(rows), {1});
}

Catalog::Result Catalog::empty(std::string_view shape) { return shaped(shape, {}, {}); }

std::string Catalog::exact(const std::string& name) const {
  const std::string_view text = arguments_ == Arguments::Identifiers ? trim(name) : name;
  const bool isQuoted = arguments_ == Arguments::Identifiers && text.size() > 1 &&
                        text.starts_with('`') && text.ends_with('`');
  return toLower(isQuoted ? replaceAll(text.substr(1, text.size() - 2), "``", "`")
                          : std::string(text));
}

std::string Catalog::pattern(const Name& name) const {
  if (arguments_ == Arguments::Patterns) {
    return toLower(name.value_or("%"));
  }
  if (!name) {
    throw Error("HY009", "With SQL_ATTR_METADATA_ID, every name must be given");
  }
  return replaceAll(replaceAll(replaceAll(exact(*name), "\\", "\\\\"), "%", "\\%"), "_", "\\_");
}

/// Every table has a schema, so an application that passes an empty name means any.
std::string Catalog::schemaPattern(const Name& schema) const {
  return schema == "" ? "%" : pattern(schema);
}

std::string Catalog::schemaOrCurrent(const Name& schema) {
  const std::string name = exact(schema.value_or(""));
  return name.empty() ? session_.queryText("SELECT current_database()") : name;
}

}  // namespace skep
