cmake_minimum_required(VERSION 3.25)
project(Spindrift VERSION 0.1.0 LANGUAGES C CXX)

option(SPINDRIFT_TESTS "Define the test and benchmark targets" ON)
option(SPINDRIFT_SANITIZE "Build under Clang's sanitizers, with the fuzzer" OFF)

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
include(cmake/Precompiled.cmake)
if(SPINDRIFT_SANITIZE)
  include(cmake/Sanitizers.cmake)
endif()

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
include(packaging/Package.cmake)

if(SPINDRIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# The build tree has the layout of an installation, so the program finds its assets one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/spindrift SYMBOLIC)
