find_package(meshoptimizer REQUIRED GLOBAL)

spindrift_layer(vegetation USES gpu ocean levelset liquid PRIVATE meshoptimizer::meshoptimizer)
