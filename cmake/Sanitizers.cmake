# The preset `sanitize`: one Clang build under the address and undefined-behaviour sanitizers,
# which serves the tests and the fuzzer alike.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "SPINDRIFT_SANITIZE needs Clang, for libFuzzer")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr)
set(fuzzed ${PROJECT_SOURCE_DIR}/tests/fuzz/covered.txt)
add_compile_options(${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer
                    -fsanitize=fuzzer-no-link -fsanitize-coverage-allowlist=${fuzzed})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})
# Warnings are the default build's business. Boost 1.74, under OpenVDB, needs the second.
add_compile_options(-w -Wno-enum-constexpr-conversion)
