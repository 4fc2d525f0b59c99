# Wine's driver manager loads only Unix drivers, so these programs link to the DLL, and lie beside it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
link_libraries(skepodbc)

# doctest is copied, since the other headers in its directory are not for Windows.
find_file(DOCTEST_HEADER doctest/doctest.h PATHS /usr/include /usr/local/include REQUIRED)
configure_file(${DOCTEST_HEADER} doctest/doctest.h COPYONLY)
include_directories(${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)

# Optimising the tests would take longer than running them.
add_compile_options(-O0)
add_library(test_main OBJECT ../main.cpp)

function(add_program name code_page)
  add_executable(${name} ${ARGN})
  configure_file(code_page.manifest ${PROJECT_BINARY_DIR}/${name}.exe.manifest)
endfunction()

file(GLOB api_sources CONFIGURE_DEPENDS ../api/*.cpp)
add_program(api_tests UTF-8 ${api_sources} $<TARGET_OBJECTS:test_main>)
add_program(login UTF-8 login.cpp)
add_program(windows_tests ja-JP windows_test.cpp $<TARGET_OBJECTS:test_main>)
target_link_libraries(windows_tests odbccp32)
