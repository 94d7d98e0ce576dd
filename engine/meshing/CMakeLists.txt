pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

spindrift_layer(meshing USES levelset PRIVATE PkgConfig::zstd)
set_source_files_properties(byte_planes.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
