pkg_check_modules(fftw REQUIRED IMPORTED_TARGET GLOBAL fftw3f)

spindrift_layer(ocean USES geometry PRIVATE PkgConfig::fftw)
# For the kernels marked SPINDRIFT_VECTORISED.
target_compile_options(spindrift_ocean PRIVATE -O3 -fopenmp-simd -fno-trapping-math)
