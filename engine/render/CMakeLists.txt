spindrift_layer(render USES gpu geometry ocean vegetation PRIVATE PkgConfig::images)
# For the kernels marked SPINDRIFT_VECTORISED.
set_source_files_properties(sea/fftw_tiles.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math")
