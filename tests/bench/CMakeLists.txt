file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
add_library(bench_harness STATIC EXCLUDE_FROM_ALL ${harness})
target_link_libraries(bench_harness PUBLIC spindrift::core)

add_custom_target(benchmarks)

# spindrift_benchmark(NAME library...) makes tests/bench/NAME into the program bench_NAME.
function(spindrift_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(bench_${name} PRIVATE bench_harness ${ARGN})
  add_dependencies(benchmarks bench_${name})
endfunction()

spindrift_benchmark(ocean spindrift::ocean PkgConfig::fftw)

spindrift_benchmark(meshing spindrift::pipeline OpenVDB::openvdb TBB::tbb)

spindrift_benchmark(inspect spindrift::pipeline)

spindrift_benchmark(render spindrift::render spindrift::meshing spindrift::props)

spindrift_benchmark(views spindrift::pipeline)

spindrift_benchmark(plants spindrift::pipeline)

spindrift_benchmark(strands spindrift::strands)

spindrift_benchmark(growth spindrift::pipeline liquid_validation)

spindrift_benchmark(shore spindrift::pipeline)

spindrift_benchmark(farm spindrift::pipeline)

spindrift_benchmark(wake spindrift::pipeline)

spindrift_benchmark(editor spindrift::ui Qt6::Widgets Qt6::Test)
target_sources(bench_editor PRIVATE ../ui/driver.cpp)

spindrift_benchmark(soak spindrift::ui Qt6::Widgets Qt6::Test)
target_sources(bench_soak PRIVATE ../ui/driver.cpp)

spindrift_benchmark(liquid spindrift::core)
add_dependencies(bench_liquid spindrift)

spindrift_benchmark(guiding liquid_validation OpenVDB::openvdb TBB::tbb)

spindrift_benchmark(usd spindrift::pipeline)
add_dependencies(bench_usd spindrift)

spindrift_benchmark(validation liquid_validation)

spindrift_benchmark(particles spindrift::meshing OpenVDB::openvdb TBB::tbb)

spindrift_benchmark(splash spindrift::pipeline)
