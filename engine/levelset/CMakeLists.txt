spindrift_layer(levelset USES geometry ocean)
# These pass over every voxel of a volume, in loops that vectorise only if choices cannot trap.
set_source_files_properties(level_set.cpp repair.cpp value_pyramid.cpp
                            PROPERTIES COMPILE_OPTIONS "-fopenmp-simd;-fno-trapping-math")
