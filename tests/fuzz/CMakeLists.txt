# One table of targets serves the tests, which replay its seeds and past faults, and the fuzzer.
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
file(GLOB targets CONFIGURE_DEPENDS *targets.cpp)
add_library(test_fuzz_targets STATIC EXCLUDE_FROM_ALL ${targets})
target_compile_options(test_fuzz_targets PRIVATE -O0)
target_link_libraries(test_fuzz_targets PUBLIC spindrift::nodes test_support
                      PRIVATE PkgConfig::zstd)

spindrift_tests(fuzz test_fuzz_targets SOURCES replay_test.cpp limits_test.cpp)

# Every build compiles it, so that it cannot rot. Only Clang has the library that runs it.
add_library(fuzzer_entry OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
target_compile_options(fuzzer_entry PRIVATE -O0)
target_link_libraries(fuzzer_entry PUBLIC test_fuzz_targets)
add_dependencies(tests fuzzer_entry)
if(SPINDRIFT_SANITIZE)
  add_executable(fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
