add_library(test_main OBJECT main.cpp)
target_compile_options(test_main PRIVATE -fno-sanitize=all)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE test_main driver)

file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
add_executable(api_tests ${api_sources})
target_include_directories(api_tests PRIVATE ../src)
target_link_libraries(api_tests PRIVATE test_main odbc Threads::Threads)

add_executable(reply_fuzzer fuzz/reply_fuzzer.cpp)
target_link_libraries(reply_fuzzer PRIVATE driver)
target_link_options(reply_fuzzer PRIVATE -fsanitize=fuzzer)
