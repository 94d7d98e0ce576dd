spindrift_tests(cli spindrift::io nlohmann_json::nlohmann_json FILTER -*/slurm
                PRECOMPILE <nlohmann/json.hpp>)
add_dependencies(test_cli spindrift)

# These share one cluster.
add_test(NAME cli/Farm/slurm
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with_slurm.sh $<TARGET_FILE:test_cli> --gtest_filter=*/slurm)
set_tests_properties(cli/Farm/slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 COST 1000)
