spindrift_layer(pipeline USES nodes inspect render PRIVATE nlohmann_json::nlohmann_json)
