find_package(meshoptimizer REQUIRED GLOBAL)

spindrift_layer(vegetation USES gpu ocean levelset PRIVATE meshoptimizer::meshoptimizer)
