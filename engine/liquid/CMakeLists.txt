spindrift_layer(liquid USES bodies meshing)
# The stencils are plain loops with choices in them, which vectorise only if those cannot trap.
target_compile_options(spindrift_liquid PRIVATE -fopenmp-simd -fno-trapping-math -Wno-psabi)
