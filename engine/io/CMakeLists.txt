spindrift_layer(io USES geometry)
