find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(spindrift ${sources})
target_compile_options(spindrift PRIVATE -O1)
target_link_libraries(spindrift PRIVATE spindrift::ui CLI11::CLI11 nlohmann_json::nlohmann_json)
spindrift_precompile(spindrift 1)
set_source_files_properties(main.cpp PROPERTIES
                            COMPILE_DEFINITIONS SPINDRIFT_VERSION="${PROJECT_VERSION}")

# The USD converter is built apart, if at all. It installs itself with its own copy of OpenUSD.
install(CODE "if(EXISTS [[${PROJECT_BINARY_DIR}/bin/spindrift-usd]])
                include([[${PROJECT_BINARY_DIR}/usd/cmake_install.cmake]])
              endif()")
