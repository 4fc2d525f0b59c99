// Entry points for the catalogue.
#include "api/entry.h"
#include "catalog/shapes.h"
#include "handles/statement.h"

using namespace skep;

namespace {

template <class List>
SQLRETURN listCatalog(SQLHSTMT handle, List list) {
  return enter<Statement>(handle, [&](Statement& statement) { statement.openCatalog(list); });
}

SQLRETURN listNothing(SQLHSTMT handle, std::string_view shape) {
  return listCatalog(handle, [&](Catalog&) { return Catalog::empty(shape); });
}

SQLRETURN listTypes(SQLHSTMT handle, SQLSMALLINT type) {
  return listCatalog(handle, [&](Catalog& catalog) { return catalog.typeInfo(type); });
}

template <class Char>
SQLRETURN listTables(SQLHSTMT handle, Char* catalog, SQLSMALLINT catalogLength, Char* schema,
                     SQLSMALLINT schemaLength, Char* table, SQLSMALLINT tableLength, Char* types,
                     SQLSMALLINT typesLength) {
  return listCatalog(handle, [&](Catalog& c) {
    return c.tables(optionalText(catalog, catalogLength), optionalText(schema, schemaLength),
                    optionalText(table, tableLength), optionalText(types, typesLength));
  });
}

template <class Char>
SQLRETURN listColumns(SQLHSTMT handle, Char* schema, SQLSMALLINT schemaLength, Char* table,
                      SQLSMALLINT tableLength, Char* column, SQLSMALLINT columnLength) {
  return listCatalog(handle, [&](Catalog& c) {
    return c.columns(optionalText(schema, schemaLength), optionalText(table, tableLength),
                     optionalText(column, columnLength));
  });
}

template <class Char>
SQLRETURN listPrimaryKeys(SQLHSTMT handle, Char* schema, SQLSMALLINT schemaLength, Char* table,
                          SQLSMALLINT tableLength) {
  return listCatalog(handle, [&](Catalog& c) {
    return c.primaryKeys(optionalText(schema, schemaLength), optionalText(table, tableLength));
  });
}

template <class Char>
SQLRETURN listForeignKeys(SQLHSTMT handle, Char* parentSchema, SQLSMALLINT parentSchemaLength,
                          Char* parent, SQLSMALLINT parentLength, Char* childSchema,
                          SQLSMALLINT childSchemaLength, Char* child, SQLSMALLINT childLength) {
  return listCatalog(handle, [&](Catalog& c) {
    return c.foreignKeys(
        optionalText(parentSchema, parentSchemaLength), optionalText(parent, parentLength),
        optionalText(childSchema, childSchemaLength), optionalText(child, childLength));
  });
}

}  // namespace

SQLRETURN SQL_API SQLGetTypeInfo(SQLHSTMT handle, SQLSMALLINT type) {
  return listTypes(handle, type);
}

SQLRETURN SQL_API SQLGetTypeInfoW(SQLHSTMT handle, SQLSMALLINT type) {
  return listTypes(handle, type);
}

SQLRETURN SQL_API SQLTables(SQLHSTMT handle, SQLCHAR* catalog, SQLSMALLINT catalogLength,
                            SQLCHAR* schema, SQLSMALLINT schemaLength, SQLCHAR* table,
                            SQLSMALLINT tableLength, SQLCHAR* types, SQLSMALLINT typesLength) {
  return listTables(handle, catalog, catalogLength, schema, schemaLength, table, tableLength, types,
                    typesLength);
}

SQLRETURN SQL_API SQLTablesW(SQLHSTMT handle, SQLWCHAR* catalog, SQLSMALLINT catalogLength,
                             SQLWCHAR* schema, SQLSMALLINT schemaLength, SQLWCHAR* table,
                             SQLSMALLINT tableLength, SQLWCHAR* types, SQLSMALLINT typesLength) {
  return listTables(handle, catalog, catalogLength, schema, schemaLength, table, tableLength, types,
                    typesLength);
}

SQLRETURN SQL_API SQLColumns(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR* schema,
                             SQLSMALLINT schemaLength, SQLCHAR* table, SQLSMALLINT tableLength,
                             SQLCHAR* column, SQLSMALLINT columnLength) {
  return listColumns(handle, schema, schemaLength, table, tableLength, column, columnLength);
}

SQLRETURN SQL_API SQLColumnsW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR* schema,
                              SQLSMALLINT schemaLength, SQLWCHAR* table, SQLSMALLINT tableLength,
                              SQLWCHAR* column, SQLSMALLINT columnLength) {
  return listColumns(handle, schema, schemaLength, table, tableLength, column, columnLength);
}

SQLRETURN SQL_API SQLPrimaryKeys(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR* schema,
                                 SQLSMALLINT schemaLength, SQLCHAR* table,
                                 SQLSMALLINT tableLength) {
  return listPrimaryKeys(handle, schema, schemaLength, table, tableLength);
}

SQLRETURN SQL_API SQLPrimaryKeysW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR* schema,
                                  SQLSMALLINT schemaLength, SQLWCHAR* table,
                                  SQLSMALLINT tableLength) {
  return listPrimaryKeys(handle, schema, schemaLength, table, tableLength);
}

SQLRETURN SQL_API SQLForeignKeys(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR* parentSchema,
                                 SQLSMALLINT parentSchemaLength, SQLCHAR* parent,
                                 SQLSMALLINT parentLength, SQLCHAR*, SQLSMALLINT,
                                 SQLCHAR* childSchema, SQLSMALLINT childSchemaLength,
                                 SQLCHAR* child, SQLSMALLINT childLength) {
  return listForeignKeys(handle, parentSchema, parentSchemaLength, parent, parentLength,
                         childSchema, childSchemaLength, child, childLength);
}

SQLRETURN SQL_API SQLForeignKeysW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR* parentSchema,
                                  SQLSMALLINT parentSchemaLength, SQLWCHAR* parent,
                                  SQLSMALLINT parentLength, SQLWCHAR*, SQLSMALLINT,
                                  SQLWCHAR* childSchema, SQLSMALLINT childSchemaLength,
                                  SQLWCHAR* child, SQLSMALLINT childLength) {
  return listForeignKeys(handle, parentSchema, parentSchemaLength, parent, parentLength,
                         childSchema, childSchemaLength, child, childLength);
}

SQLRETURN SQL_API SQLStatistics(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT,
                                SQLCHAR*, SQLSMALLINT, SQLUSMALLINT, SQLUSMALLINT) {
  return listNothing(handle, shapes::kStatistics);
}

SQLRETURN SQL_API SQLStatisticsW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT,
                                 SQLWCHAR*, SQLSMALLINT, SQLUSMALLINT, SQLUSMALLINT) {
  return listNothing(handle, shapes::kStatistics);
}

SQLRETURN SQL_API SQLSpecialColumns(SQLHSTMT handle, SQLUSMALLINT, SQLCHAR*, SQLSMALLINT, SQLCHAR*,
                                    SQLSMALLINT, SQLCHAR*, SQLSMALLINT, SQLUSMALLINT,
                                    SQLUSMALLINT) {
  return listNothing(handle, shapes::kSpecialColumns);
}

SQLRETURN SQL_API SQLSpecialColumnsW(SQLHSTMT handle, SQLUSMALLINT, SQLWCHAR*, SQLSMALLINT,
                                     SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT, SQLUSMALLINT,
                                     SQLUSMALLINT) {
  return listNothing(handle, shapes::kSpecialColumns);
}

SQLRETURN SQL_API SQLProcedures(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT,
                                SQLCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kProcedures);
}

SQLRETURN SQL_API SQLProceduresW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*, SQLSMALLINT,
                                 SQLWCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kProcedures);
}

SQLRETURN SQL_API SQLProcedureColumns(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT,
                                      SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kProcedureColumns);
}

SQLRETURN SQL_API SQLProcedureColumnsW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*,
                                       SQLSMALLINT, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*,
                                       SQLSMALLINT) {
  return listNothing(handle, shapes::kProcedureColumns);
}

SQLRETURN SQL_API SQLTablePrivileges(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT,
                                     SQLCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kTablePrivileges);
}

SQLRETURN SQL_API SQLTablePrivilegesW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*,
                                      SQLSMALLINT, SQLWCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kTablePrivileges);
}

SQLRETURN SQL_API SQLColumnPrivileges(SQLHSTMT handle, SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT,
                                      SQLCHAR*, SQLSMALLINT, SQLCHAR*, SQLSMALLINT) {
  return listNothing(handle, shapes::kColumnPrivileges);
}

SQLRETURN SQL_API SQLColumnPrivilegesW(SQLHSTMT handle, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*,
                                       SQLSMALLINT, SQLWCHAR*, SQLSMALLINT, SQLWCHAR*,
                                       SQLSMALLINT) {
  return listNothing(handle, shapes::kColumnPrivileges);
}
