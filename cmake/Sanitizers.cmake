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
# Some files have these, and a precompiled header must agree with all that use it.
add_compile_options(-fopenmp-simd -fno-trapping-math)
# Warnings are the default build's business. Boost 1.74, under OpenVDB, needs the second.
add_compile_options(-w -Wno-enum-constexpr-conversion)

# Parsing the same headers for every file would take a third of this build's time.
function(spindrift_precompile folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    if(NOT target MATCHES "^(spindrift|test_|liquid_)")
      continue()
    endif()
    target_precompile_headers(
      ${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional>
      <set> <span> <stop_token> <variant> <vector> <fmt/core.h> <Imath/ImathBox.h>
      <Imath/ImathMatrix.h>)
    if(target MATCHES "^test_")
      target_precompile_headers(${target} PRIVATE <gmock/gmock.h>)
    endif()
    if(target MATCHES "_ui$")
      target_precompile_headers(${target} PRIVATE <QWidget>)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    spindrift_precompile(${inner})
  endforeach()
endfunction()
cmake_language(DEFER CALL spindrift_precompile ${PROJECT_SOURCE_DIR})
