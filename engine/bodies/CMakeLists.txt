find_package(Eigen3 REQUIRED NO_MODULE GLOBAL)
find_package(meshoptimizer REQUIRED GLOBAL)

spindrift_layer(bodies USES ocean PRIVATE Eigen3::Eigen meshoptimizer::meshoptimizer)
