find_package(nlohmann_json REQUIRED GLOBAL)

spindrift_layer(graph USES core PRIVATE nlohmann_json::nlohmann_json)
