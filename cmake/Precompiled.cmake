# Parsing the system's headers is a third of the first build, so each larger target does it once.
# The project's own headers are left out: an edit to one must not rebuild everything.

set(SPINDRIFT_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <cstring> <filesystem> <functional> <map> <memory>
    <mutex> <numbers> <numeric> <optional> <set> <span> <stop_token> <string> <unordered_map>
    <variant> <vector> <Imath/ImathBox.h> <Imath/ImathMatrix.h> <Imath/ImathVec.h> <fmt/core.h>)

# Without these, ccache keeps nothing that uses a precompiled header.
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES CCACHE_BASEDIR)
  list(INSERT CMAKE_CXX_COMPILER_LAUNCHER -1 CCACHE_SLOPPINESS=pch_defines,time_macros)
endif()

# spindrift_precompile(TARGET FEWEST_SOURCES [header...])
#
# With fewer sources than that, it would cost more than it saved.
function(spindrift_precompile target fewest)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(LENGTH sources count)
  if(count LESS fewest)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE ${SPINDRIFT_COMMON_HEADERS} ${ARGN})
  # With it, GCC 12 reports impossible overruns inside std::string.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow;-Wno-stringop-overread>")
  # It holds the flags that it was made with, which would overrule a file's own.
  foreach(source ${sources})
    get_source_file_property(options ${source} TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(options)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                                  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()
