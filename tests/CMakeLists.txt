find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support})
target_link_libraries(test_support PUBLIC spindrift::geometry GTest::gmock rapidcheck)

# Tests are built on request, so that the first `./run` opens the editor sooner.
add_custom_target(tests)

# spindrift_tests(FOLDER [OWN_MAIN] library... [SOURCES file...] [FILTER pattern]
#                 [PRECOMPILE header...] [PROPERTIES name value...])
#
# Makes the sources in tests/FOLDER into the program test_FOLDER. Tests are compiled without
# optimisation: the time goes into compiling them, and the work into the optimised engine.
function(spindrift_tests folder)
  cmake_parse_arguments(ARG "OWN_MAIN" "FILTER" "SOURCES;PRECOMPILE;PROPERTIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  if(ARG_SOURCES)
    set(sources ${ARG_SOURCES})
  endif()
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} EXCLUDE_FROM_ALL ${sources})
  target_compile_options(test_${folder} PRIVATE -O0)
  target_link_libraries(test_${folder} PRIVATE test_support ${ARG_UNPARSED_ARGUMENTS}
                        $<$<NOT:$<BOOL:${ARG_OWN_MAIN}>>:GTest::gmock_main>)
  spindrift_precompile(test_${folder} 6 <gmock/gmock.h> ${ARG_PRECOMPILE})
  add_dependencies(tests test_${folder})
  if(ARG_FILTER)
    set(filter TEST_FILTER ${ARG_FILTER})
  endif()
  gtest_discover_tests(test_${folder} TEST_PREFIX ${folder}/ DISCOVERY_MODE PRE_TEST ${filter}
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 ${ARG_PROPERTIES})
endfunction()

spindrift_tests(core spindrift::core)
spindrift_tests(geometry spindrift::geometry)
spindrift_tests(gpu spindrift::gpu)
spindrift_tests(io spindrift::io PkgConfig::images)
spindrift_tests(ocean spindrift::ocean spindrift::io)
spindrift_tests(levelset spindrift::levelset spindrift::io)
spindrift_tests(meshing spindrift::meshing spindrift::io)
spindrift_tests(strands spindrift::strands spindrift::io)
spindrift_tests(render spindrift::render spindrift::meshing spindrift::props)
spindrift_tests(graph spindrift::graph)
spindrift_tests(nodes spindrift::nodes)
spindrift_tests(pipeline spindrift::pipeline PkgConfig::images)

# The liquid's validation cases run small as tests, and whole as a benchmark.
file(GLOB cases CONFIGURE_DEPENDS validation/*.cpp)
add_library(liquid_validation STATIC EXCLUDE_FROM_ALL ${cases})
target_compile_options(liquid_validation PRIVATE -O0 PUBLIC -fopenmp-simd -Wno-psabi)
target_link_libraries(liquid_validation PUBLIC spindrift::pipeline)
spindrift_tests(liquid liquid_validation)

spindrift_tests(vegetation spindrift::pipeline)
add_test(NAME package/InstallsAndServesAnotherProgram
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/install_test.sh ${PROJECT_BINARY_DIR})
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(ui)
add_subdirectory(bench)
