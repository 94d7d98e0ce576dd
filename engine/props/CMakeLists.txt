spindrift_layer(props USES geometry)
