// The driver manager's headers, in the order that each platform needs.
#pragma once

#ifdef _WIN32
#include <windows.h>
#endif

#include <sql.h>
#include <sqlext.h>

// MinGW's headers end at ODBC 3.51. These are the values of Microsoft's.
#ifndef SQL_OV_ODBC3_80
#define SQL_OV_ODBC3_80 380UL
#define SQL_API_SQLCANCELHANDLE 1550
#define SQL_ATTR_RESET_CONNECTION 116
#define SQL_RESET_CONNECTION_YES 1UL
#define SQL_ASYNC_DBC_FUNCTIONS 10023
#define SQL_DRIVER_AWARE_POOLING_SUPPORTED 10024
#define SQL_ASYNC_NOTIFICATION 10025
extern "C" SQLRETURN SQL_API SQLCancelHandle(SQLSMALLINT kind, SQLHANDLE handle);
#endif
