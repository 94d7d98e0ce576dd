pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL OpenEXR stb)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
find_package(nlohmann_json REQUIRED GLOBAL)

# OpenVDB's find module comes with its own FindTBB and others, which must not shadow the system's.
block()
  list(APPEND CMAKE_MODULE_PATH /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/OpenVDB)
  set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
  find_package(OpenVDB REQUIRED)
endblock()

spindrift_layer(io USES geometry PRIVATE OpenVDB::openvdb PkgConfig::images PkgConfig::assimp
                nlohmann_json::nlohmann_json)
