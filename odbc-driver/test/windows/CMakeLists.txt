# Wine's driver manager loads only Unix drivers, so these programs link to the DLL, and lie beside it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
link_libraries(skepodbc)

# doctest is copied, since the other headers in its directory are not for Windows.
find_file(DOCTEST_HEADER doctest/doctest.h PATHS /usr/include /usr/local/include REQUIRED)
configure_file(${DOCTEST_HEADER} doctest/doctest.h COPYONLY)
include_directories(${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)

function(add_program name source code_page)
  add_executable(${name} ${source})
  configure_file(code_page.manifest ${PROJECT_BINARY_DIR}/${name}.exe.manifest)
endfunction()

add_program(api_test ../api_test.cpp UTF-8)
add_program(login login.cpp UTF-8)
add_program(windows_test windows_test.cpp ja-JP)
target_link_libraries(windows_test odbccp32)
