spindrift_layer(nodes USES graph io meshing ocean props bodies liquid vegetation splash)
