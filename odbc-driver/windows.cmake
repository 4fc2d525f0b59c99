# The DLL, for MinGW-w64. It links only to libraries that come with Windows 10.
add_compile_options(-Wall -Wextra -Wno-restrict)
add_compile_definitions(
  _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN SECURITY_WIN32 SCHANNEL_USE_BLACKLISTS)
add_link_options(-static)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/platform/unix/")
add_library(skepodbc SHARED ${sources})
set_target_properties(skepodbc PROPERTIES PREFIX "")
target_include_directories(skepodbc PRIVATE src)
target_compile_definitions(skepodbc PRIVATE
  SKEP_VERSION="${SKEP_VERSION}" SKEP_ODBC_FILE_NAME="skepodbc.dll")
target_link_libraries(skepodbc PRIVATE ws2_32 secur32 crypt32 winhttp odbccp32)
target_link_options(skepodbc PRIVATE
  -s LINKER:--export-all-symbols LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/api/exports.map)

if(SKEP_TESTS)
  target_compile_options(skepodbc PRIVATE -Werror)
  add_subdirectory(test/windows)
endif()
