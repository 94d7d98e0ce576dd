find_package(embree 3 REQUIRED GLOBAL)

spindrift_layer(inspect USES meshing PRIVATE embree)
