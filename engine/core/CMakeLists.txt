find_package(fmt REQUIRED GLOBAL)
find_package(Imath REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(ZLIB REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

spindrift_layer(core PUBLIC fmt::fmt Imath::Imath PRIVATE TBB::tbb ZLIB::ZLIB PkgConfig::xxhash)
