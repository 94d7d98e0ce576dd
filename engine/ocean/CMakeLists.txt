pkg_check_modules(fftw REQUIRED IMPORTED_TARGET GLOBAL fftw3f)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

spindrift_layer(ocean USES core PRIVATE PkgConfig::fftw PkgConfig::highway)
