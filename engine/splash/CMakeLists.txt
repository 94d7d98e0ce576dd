spindrift_layer(splash USES liquid vegetation)
# The solver's headers have vector loops and types.
target_compile_options(spindrift_splash PRIVATE -fopenmp-simd -Wno-psabi)
