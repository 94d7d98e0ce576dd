pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

spindrift_layer(meshing USES levelset PRIVATE PkgConfig::zstd)
set_source_files_properties(byte_planes.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
# The kernels are plain loops with choices in them, which vectorise only if those cannot trap.
set_source_files_properties(particles/kernels.cpp particles/band_sampling.cpp
                            particles/band_smoothing.cpp particles/crumbs.cpp
                            PROPERTIES COMPILE_OPTIONS "-fopenmp-simd;-fno-trapping-math")
