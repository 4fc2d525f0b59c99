add_executable(api_test api_test.cpp)
target_include_directories(api_test PRIVATE ../src)
target_link_libraries(api_test PRIVATE odbc)

add_executable(reply_fuzzer reply_fuzzer.cpp)
target_link_libraries(reply_fuzzer PRIVATE driver)
target_link_options(reply_fuzzer PRIVATE -fsanitize=fuzzer)
