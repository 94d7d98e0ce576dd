spindrift_layer(geometry USES core)
