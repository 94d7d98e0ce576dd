find_package(fmt REQUIRED GLOBAL)
pkg_check_modules(imath REQUIRED IMPORTED_TARGET GLOBAL Imath)
find_package(TBB REQUIRED GLOBAL)
find_package(ZLIB REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

spindrift_layer(core PUBLIC fmt::fmt PkgConfig::imath PRIVATE TBB::tbb ZLIB::ZLIB PkgConfig::xxhash)
