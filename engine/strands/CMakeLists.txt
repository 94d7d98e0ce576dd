pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

spindrift_layer(strands USES geometry PRIVATE PkgConfig::zstd)
# The solver's lanes are passed by value, though only ever to functions that are inlined.
target_compile_options(spindrift_strands PRIVATE -fopenmp-simd -fno-trapping-math -Wno-psabi)
