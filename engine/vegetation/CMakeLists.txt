find_package(meshoptimizer REQUIRED GLOBAL)

spindrift_layer(vegetation USES gpu ocean levelset liquid strands PRIVATE meshoptimizer::meshoptimizer)
