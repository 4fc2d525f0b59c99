cmake_minimum_required(VERSION 3.18)
project(skepodbc LANGUAGES CXX)

set(SKEP_VERSION 0.0.0 CACHE STRING "The version that the driver reports")
option(SKEP_TESTS "Build the tests and the fuzzer, and all code with ASan and UBSan; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of the time goes into the standard headers, so files are compiled in groups.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile files in groups")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

if(WIN32)
  include(windows.cmake)
  return()
endif()

find_package(Threads REQUIRED)
find_package(CURL)
find_package(OpenSSL 3)
find_path(GSSAPI_HEADERS gssapi/gssapi_krb5.h)
find_library(GSSAPI_LIBRARY gssapi_krb5)
find_path(ODBC_HEADERS odbcinst.h)
find_library(ODBCINST_LIBRARY odbcinst)

# One message names all that is missing.
macro(require_package package)
  if(NOT (${ARGN}))
    string(APPEND missing " ${package}")
  endif()
endmacro()
require_package(unixodbc-dev ODBC_HEADERS AND ODBCINST_LIBRARY)
require_package(libssl-dev OPENSSL_FOUND)
require_package(libcurl4-openssl-dev CURL_FOUND)
require_package(libkrb5-dev GSSAPI_HEADERS AND GSSAPI_LIBRARY)
if(missing)
  message(FATAL_ERROR "The ODBC driver needs these packages, as Debian names them:${missing}")
endif()

# GCC 12 finds overlaps in std::string where there are none (its bug 105329).
add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> -fno-semantic-interposition)
if(SKEP_TESTS)
  add_compile_options(-Werror -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/platform/windows/")
add_library(driver OBJECT ${sources})
target_include_directories(driver PUBLIC src ${ODBC_HEADERS} ${GSSAPI_HEADERS})
target_compile_definitions(driver PRIVATE
  SKEP_VERSION="${SKEP_VERSION}"
  SKEP_ODBC_FILE_NAME="${CMAKE_SHARED_LIBRARY_PREFIX}skepodbc${CMAKE_SHARED_LIBRARY_SUFFIX}")
target_link_libraries(driver PUBLIC
  CURL::libcurl OpenSSL::SSL Threads::Threads ${GSSAPI_LIBRARY} ${ODBCINST_LIBRARY})

add_library(skepodbc SHARED)
target_link_libraries(skepodbc PRIVATE driver)
# The driver manager exports the same names, so calls within the driver must be bound here. The
# library is never unloaded, since OpenSSL and libcurl cannot be initialised twice.
target_link_options(skepodbc PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/api/exports.map LINKER:-Bsymbolic LINKER:-z,nodelete)

if(SKEP_TESTS)
  add_subdirectory(test)
else()
  # A host program may bring an older C++ library than the one that the driver was built with.
  target_link_options(skepodbc PRIVATE -static-libstdc++)

  add_executable(fetch bench/fetch.cpp)
  target_include_directories(fetch PRIVATE ${ODBC_HEADERS})
  target_link_libraries(fetch PRIVATE odbc)
endif()
