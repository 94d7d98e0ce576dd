find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(spindrift ${sources})
target_compile_options(spindrift PRIVATE -O1)
target_link_libraries(spindrift PRIVATE spindrift::ui CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES
                            COMPILE_DEFINITIONS SPINDRIFT_VERSION="${PROJECT_VERSION}")
