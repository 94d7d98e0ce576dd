spindrift_tests(cli spindrift::io nlohmann_json::nlohmann_json)
add_dependencies(test_cli spindrift)
